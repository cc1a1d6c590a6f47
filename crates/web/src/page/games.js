// Kayles and Geography: games on a graph, in which whoever cannot move loses.

import { Asker, isCancelled } from "./api.js";
import { askForText } from "./dialogs.js";
import { capital, counted, find, html, partsOf, pick, say } from "./dom.js";
import { GameBoard } from "./games-board.js";
import { toward } from "./layouts.js";
import { writeLink } from "./link.js";
import { Thought, askForMove } from "./thought.js";

/** @import { Position } from "./games-board.js" */

/**
 * @typedef {object} Setup A family or a pasted graph, and the moves so far.
 * @property {string} [family]
 * @property {string} [graph]
 * @property {string} [rule]
 * @property {number} [start]
 * @property {number[]} moves
 */

/**
 * @typedef {object} Solution
 * @property {{vertex: number, wins: boolean, grundy: number | null}[] | null} values
 * @property {number | null} grundy
 */

/** @type {Record<string, [name: string, size: string]>} */
const FAMILIES = {
  petersen: ["Petersen", "5"],
  path: ["Path", "9"],
  cycle: ["Cycle", "11"],
  complete: ["Complete", "5"],
  grid: ["Grid", "3x5"],
  king: ["Kings", "4"],
  knight: ["Knights", "4"],
  bishop: ["Bishops", "5"],
  rook: ["Rooks", "3"],
  queen: ["Queens", "5"],
  hypercube: ["Hypercube", "4"],
  mycielski: ["Mycielski", "4"],
  sudoku: ["Sudoku", "4"],
};

const CITIES = `Athens -> Sofia, Athens -> Seoul, Sofia -> Athens, Sofia -> Amman, Seoul -> Lima,
Seoul -> Lisbon, Lima -> Athens, Lima -> Amman, Lisbon -> Nairobi, Lisbon -> Nassau, Amman -> Nairobi,
Amman -> Nassau, Nairobi -> Islamabad, Islamabad -> Dublin, Dublin -> Nairobi, Dublin -> Nassau`;

const GAMES = {
  kayles: {
    first: { family: "grid:3x5" },
    rules:
      "Take a vertex: it and its neighbours go. Whoever cannot move loses.\n\n" +
      "Each vertex shows the Grundy value of what it would leave. To win, leave 0.",
    legend: { wins: "Winning move", first: "First player", second: "Second player" },
  },
  geography: {
    first: { graph: CITIES.split(/,\s/).join("\n"), rule: "vertex" },
    rules:
      "Move the token along an edge. Each move uses up its edge or its vertex, as you choose above. " +
      "Whoever cannot move loses.",
    legend: { token: "Token", wins: "Winning move", loses: "Losing move" },
  },
};

const PASTE = {
  title: "Paste a graph",
  help: "A list of edges, graph6, sparse6, digraph6, DIMACS or DOT.",
  example: "a b\nb c\nc a\nc d",
};

export class GraphGame {
  /** @type {{setup: Setup, position: Position} | undefined} */
  #state;
  /** The last graph that was not of a family. @type {string | undefined} */
  #pasted;
  #selected = -1;
  #moving = false;
  #askers = { rules: new Asker(), move: new Asker() };
  /** @type {Thought<Solution>} */
  #thought;

  /**
   * @param {HTMLElement} root
   * @param {keyof typeof GAMES} game
   */
  constructor(root, game) {
    root.append(find(document, "#graph-game", HTMLTemplateElement).content.cloneNode(true));
    const part = (this.part = partsOf(root));
    this.game = game;
    this.#thought = new Thought("graph/solve", () => this.#draw());
    this.board = new GameBoard(part.svg("board"), game, (vertex) => {
      this.#selected = -1;
      void this.#pick(vertex);
    });
    for (const field of root.querySelectorAll("[data-geography]")) {
      field.toggleAttribute("hidden", game !== "geography");
    }
    part.any("rules").textContent = GAMES[game].rules;
    for (const [kind, words] of Object.entries(GAMES[game].legend)) {
      part.any("legend").append(html("span", {}, html("i", { class: `key ${kind}` }), words));
    }

    const [family, size] = [part.select("family"), part.input("size")];
    const own = Object.assign(new Option("Listed edges", ""), { hidden: true });
    family.append(own, ...Object.entries(FAMILIES).map(([id, [name]]) => new Option(name, id)));
    /** @param {string} sizes */
    const member = (sizes) => this.#begin({ family: `${family.value}:${sizes}` });
    family.onchange = () =>
      family.value ? member(FAMILIES[family.value][1]) : this.#begin({ graph: this.#pasted });
    size.onchange = () => member(size.value);
    const cancel = () => this.#askers.rules.cancel();
    part.button("paste").onclick = () => askForText(PASTE, (text) => this.paste(text), cancel);
    part.button("new").onclick = () => this.#amend({ moves: [] });
    part.button("undo").onclick = () => this.undo();
    part.button("move").onclick = () => this.#engineMoves();
    part.select("rule").onchange = () =>
      this.#amend({ rule: part.select("rule").value, moves: [] });
    part.select("start").onchange = () =>
      this.#amend({ start: part.select("start").selectedIndex, moves: [] });
    part.select("engine").onchange = part.input("show-values").onchange = () => this.#settle();
  }

  /** @param {URLSearchParams} fields */
  open(fields) {
    const { family, graph, rule, start, moves, engine } = Object.fromEntries(fields);
    pick(this.part.select("engine"), engine ?? "off");
    const played = moves ? moves.split(",").map(Number) : [];
    return this.#change({
      family,
      graph,
      rule,
      start: start ? Number(start) : undefined,
      moves: played,
    });
  }

  async resume() {
    if (this.#state) this.#settle();
    else await this.#change({ ...GAMES[this.game].first, moves: [] });
  }

  leave() {
    this.#moving = false;
    this.#thought.drop();
    for (const asker of Object.values(this.#askers)) asker.cancel();
  }

  /** @param {string} graph */
  paste(graph) {
    return this.#begin({ graph });
  }

  /** Takes back the engine's reply along with the move. */
  async undo() {
    const kept = this.#keptByUndo;
    if (kept >= 0) await this.#amend({ moves: this.#moves.slice(0, kept) });
  }

  /** @param {KeyboardEvent} event */
  key({ key, target }) {
    if (target !== this.board.root && target !== document.body) return false;
    const next = toward(this.board.stage.layout.points, this.#selected, key);
    if (next !== undefined) this.#selected = next;
    else if (this.#selected >= 0 && (key === "Enter" || key === " "))
      void this.#pick(this.#selected);
    else return false;
    this.#draw();
    return true;
  }

  get #moves() {
    return this.#state?.setup.moves ?? [];
  }

  get #question() {
    return { game: this.game, ...this.#state?.setup };
  }

  get #keptByUndo() {
    const before = this.#moves.length - 1;
    return this.#isEngines(before) ? before - 1 : before;
  }

  /** @param {number} move Counted from 0. */
  #isEngines(move) {
    return this.part.select("engine").value === playerOf(move);
  }

  /** @param {number} vertex */
  async #pick(vertex) {
    if (!this.#moving && this.#state?.position.legal.includes(vertex)) await this.#play(vertex);
  }

  /** @param {number} vertex */
  #play(vertex) {
    return this.#amend({ moves: [...this.#moves, vertex] });
  }

  /** @param {{family?: string, graph?: string}} source */
  #begin(source) {
    return this.#change({ ...source, rule: this.#state?.setup.rule, moves: [] });
  }

  /** @param {Partial<Setup>} changes */
  #amend(changes) {
    return this.#change({ ...this.#state?.setup, moves: this.#moves, ...changes });
  }

  /** @param {Setup} setup */
  async #change(setup) {
    /** @type {Position} */
    const position = await this.#askers.rules.ask("graph/position", { game: this.game, ...setup });
    const before = this.#state?.setup;
    this.#state = { setup, position };
    if (!before || before.family !== setup.family || before.graph !== setup.graph) {
      this.#load(setup, position);
    }
    this.#settle();
  }

  /**
   * @param {Setup} setup
   * @param {Position} position
   */
  #load({ graph }, position) {
    const { part } = this;
    const { family, names, edges, directed, remark } = position;
    const [kind, size] = family?.split(":") ?? ["", ""];
    this.#pasted = graph ?? this.#pasted;
    this.#selected = -1;
    part.select("family").options[0].hidden = this.#pasted === undefined;
    pick(part.select("family"), kind);
    part.input("size").value = size;
    part.any("size-field").hidden = !family;
    part.select("start").replaceChildren(...names.map((name) => new Option(name)));
    const title = family
      ? `${FAMILIES[kind]?.[0] ?? kind} ${size.replace("x", " × ")}`
      : capital(this.game);
    const counts = [
      counted(names.length, "vertex", "vertices"),
      counted(edges.length, directed ? "arc" : "edge"),
    ];
    const facts = [counts.join(", "), remark].filter(Boolean).join("; ");
    part.any("about").replaceChildren(html("b", {}, title), ` ${facts}`);
    this.board.load(position);
  }

  /** Shows the position, and sets the engine to work on it. */
  #settle() {
    if (!this.#state) return;
    const { part } = this;
    const { setup, position } = this.#state;
    const { family, graph, rule, start, moves } = setup;
    this.leave();
    pick(part.select("rule"), rule ?? null);
    part.select("start").selectedIndex = position.start ?? 0;
    const engine = part.select("engine").value.replace("off", "");
    writeLink(this.game, {
      family,
      rule,
      start: start?.toString(),
      moves: moves.join(),
      engine,
      graph,
    });
    if (position.legal.length) {
      if (this.#isEngines(moves.length)) void this.#engineMoves();
      else if (part.input("show-values").checked) void this.#thought.start(this.#question);
    }
    this.#draw();
  }

  async #engineMoves() {
    this.#thought.drop();
    this.#moving = true;
    this.#draw();
    try {
      /** @type {{move: number}} */
      const { move } = await askForMove(this.#askers.move, "graph/move", this.#question);
      await this.#play(move);
    } catch (error) {
      if (isCancelled(error)) return;
      this.#moving = false;
      this.#draw();
      throw error;
    }
  }

  #draw() {
    if (!this.#state) return;
    const { position } = this.#state;
    const values = new Map();
    for (const { vertex, wins, grundy } of this.#thought.answer?.values ?? []) {
      values.set(vertex, { wins, label: String(grundy ?? (wins ? "W" : "L")) });
    }
    const played = this.game === "kayles" ? this.#moves : [];
    this.board.show(position, { played, values, selected: this.#selected });
    this.part.button("undo").disabled = this.#keptByUndo < 0;
    this.part.button("move").disabled = this.#moving || !position.legal.length;
    this.#tell(position);
  }

  /** @param {Position} position */
  #tell({ legal, names, family }) {
    const card = this.part.any("message");
    const { length } = this.#moves;
    const alone = this.part.select("engine").value === "off";
    /** @type {(move: number) => string} */
    const who = (move) =>
      alone ? `the ${playerOf(move)} player` : this.#isEngines(move) ? "the engine" : "you";
    /** @type {(move: number) => string} */
    const wins = (move) => capital(`${who(move)} ${who(move) === "you" ? "win" : "wins"}`);
    const title =
      who(length) === "you" ? "Your move" : `${capital(who(length).replace(/^the /, ""))} to move`;
    const solution = this.#thought.answer;
    const last =
      length && !family
        ? `${capital(who(length - 1))} played ${names[this.#moves[length - 1]]}. `
        : "";
    if (!legal.length) {
      const tone = this.#isEngines(length + 1) ? "bad" : "good";
      say(card, tone, wins(length + 1), `${last}${capital(who(length))} cannot move.`);
    } else if (this.#moving) {
      say(card, "busy", title, "The engine is choosing a move.");
    } else if (!solution) {
      this.#thought.tell(card, title);
    } else if (!solution.values) {
      say(card, "plain", title, `${last}Not solved in the time allowed.`, ...this.#thought.offer());
    } else {
      const good = solution.values.filter((value) => value.wins).length;
      const verdict = good
        ? `${wins(length)} with best play: ${counted(good, "move wins", "moves win")}.`
        : `${wins(length + 1)} with best play: every move loses.`;
      const grundy = solution.grundy === null ? "" : ` The Grundy value is ${solution.grundy}.`;
      say(card, "plain", title, last + verdict + grundy);
    }
  }
}

/** @param {number} move Counted from 0. */
function playerOf(move) {
  return move % 2 === 0 ? "first" : "second";
}
