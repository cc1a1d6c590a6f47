// Kayles and Geography: games on a graph, in which whoever cannot move loses.

import { Asker, Refusal } from "./api.js";
import { openText } from "./dialogs.js";
import { button, capital, counted, enable, find, html, partsOf, pick, refill } from "./dom.js";
import { say, toast } from "./dom.js";
import { GameBoard } from "./games-board.js";
import { toward } from "./layouts.js";
import { choiceIn, listIn, numberIn } from "./link.js";
import { Opponent } from "./opponent.js";
import { Session } from "./session.js";
import { Thought } from "./thought.js";

/** @import { Position } from "./games-board.js" */
/** @import { Fields } from "./link.js" */

/**
 * @typedef {object} Setup A family, a pasted graph, or a pasted list of names.
 * @property {string} [family]
 * @property {string} [graph]
 * @property {string} [words]
 * @property {string} [rule]
 * @property {number} [start]
 */

/** @typedef {import("./session.js").Now<Setup, number, Position>} Now A move is a vertex. */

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
    paste: {
      title: "Paste a graph",
      help: "A list of edges, graph6, sparse6, digraph6, DIMACS or DOT.",
      example: "a b\nb c\nc a\nc d",
    },
    rules:
      "Take a vertex: it and its neighbours go. Whoever cannot move loses.\n\n" +
      "Each vertex shows the Grundy value of what it would leave. To win, leave 0.",
    legend: { wins: "Winning move", first: "First player", second: "Second player" },
  },
  geography: {
    first: { graph: CITIES.split(/,\s/).join("\n"), rule: "vertex" },
    paste: {
      title: "Paste a graph or a list of names",
      help: "A list of edges, graph6, digraph6, DIMACS or DOT. Or names, one a line, for the word game.",
      example: "Oslo\nOttawa\nAthens\nSan José",
      hasReadings: true,
    },
    rules:
      "Move the token along an edge. Each move uses up its edge or its vertex, as you choose above. " +
      "Whoever cannot move loses.",
    legend: { token: "Token", wins: "Winning move", loses: "Losing move" },
  },
};

const WORD_RULES =
  "Say any name. Each later name must begin with the last letter of the one before, and none is " +
  "said twice. Whoever cannot go on loses.";

export class GraphGame {
  /** The setup for which the board is built. @type {Setup | undefined} */
  #loaded;
  /** The last graph that was not of a family. @type {Setup | undefined} */
  #pasted;
  #selected = -1;
  #reader = new Asker();
  /** @type {Thought<Solution>} */
  #thought = new Thought("graph/solve", () => this.draw());

  /**
   * @param {HTMLElement} root
   * @param {keyof typeof GAMES} game
   */
  constructor(root, game) {
    root.append(find(document, "#graph-game", HTMLTemplateElement).content.cloneNode(true));
    const part = (this.part = partsOf(root));
    this.game = game;
    /** @type {Session<Setup, number, Position>} */
    const session = (this.session = new Session(root, this));
    this.opponent = new Opponent(session, "graph/move", () => this.draw());
    this.board = new GameBoard(part.svg("board"), game, (vertex) => {
      this.#selected = -1;
      this.#pick(vertex);
    });
    for (const [kind, words] of Object.entries(GAMES[game].legend)) {
      part.any("legend").append(html("span", {}, html("i", { class: `key ${kind}` }), words));
    }

    const [family, size] = [part.select("family"), part.input("size")];
    const own = Object.assign(new Option("Your own list", ""), { hidden: true });
    family.append(own, ...Object.entries(FAMILIES).map(([id, [name]]) => new Option(name, id)));
    /** @param {Setup} setup */
    const begin = (setup) => session.attempt(() => session.begin({ setup }));
    /** @param {Setup} changes */
    const amend = (changes) => begin({ ...session.now?.setup, ...changes });
    /** @param {string} sizes */
    const member = (sizes) =>
      begin({ family: `${family.value}:${sizes}`, rule: session.now?.setup.rule });
    family.onchange = () =>
      family.value ? member(FAMILIES[family.value][1]) : begin({ ...this.#pasted });
    size.onchange = () => session.attempt(() => member(sizesIn(size.value)));
    part.button("paste").onclick = () => this.paste();
    part.button("new").onclick = () => amend({});
    part.button("move").onclick = () => this.#engineMoves(false);
    part.select("rule").onchange = () => amend({ rule: part.select("rule").value });
    part.select("start").onchange = () => amend({ start: part.select("start").selectedIndex });
    part.select("engine").onchange = () => {
      session.setOptions({ engine: part.select("engine").value });
      session.isBrowsing = false;
      session.restartEngine();
    };
    part.input("show-values").onchange = () => session.restartEngine();
  }

  async first() {
    return { setup: GAMES[this.game].first, options: { engine: "second" } };
  }

  /** @param {Fields} fields */
  async fromLink(fields) {
    const { family, graph, words, rule } = fields;
    /** @param {string} name */
    const vertices = (name) => listIn(fields[name]).map((text) => numberIn(text, name));
    const options = { engine: choiceIn(fields, "engine", ["off", "first", "second"]) };
    const setup = { family, graph, words, rule, start: vertices("start").at(0) };
    return { setup, played: vertices("moves"), ahead: vertices("ahead"), options };
  }

  /** @param {Now} now */
  toLink({ setup: { family, graph, words, rule, start }, played, ahead, options }) {
    const engine = options.engine?.replace("off", "");
    const moves = { moves: played.join(), ahead: ahead.join() };
    return { family, rule, start: start?.toString(), ...moves, engine, graph, words };
  }

  /**
   * @param {Setup} setup
   * @param {number[]} moves
   * @returns {Promise<Position>}
   */
  view(setup, moves) {
    return new Asker().ask("graph/position", { game: this.game, ...setup, moves });
  }

  /** @param {Now} now */
  title(now) {
    return this.#heading(now).join(", ");
  }

  /**
   * @param {number} vertex
   * @param {Position} position
   */
  moveName(vertex, { family, names }) {
    return family ? `Vertex ${names[vertex]}` : names[vertex];
  }

  start() {
    const { session, part } = this;
    if (!session.now) return;
    this.#load(session.now);
    if (!session.now.view.legal.length) return;
    if (this.#isEnginesTurn(session.now)) this.#engineMoves(true);
    else if (part.input("show-values").checked) void this.#thought.start(this.#question);
  }

  stop() {
    this.opponent.stop();
    this.#thought.drop();
  }

  /** @param {string} [pasted] */
  paste(pasted) {
    /** @type {(text: string, reading: string) => Promise<void>} */
    const open = async (text, reading) => {
      /** @type {{names: boolean}} */
      const { names } = await this.#reader.ask("graph/read", { game: this.game, text, reading });
      const setup = names ? { words: text } : { graph: text, rule: this.session.now?.setup.rule };
      await this.session.begin({ setup });
    };
    return openText(GAMES[this.game].paste, pasted, open, () => this.#reader.cancel());
  }

  /**
   * Whether the key was used.
   * @param {KeyboardEvent} event
   */
  key({ key, target }) {
    const next = toward(this.board.stage.layout.points, this.#selected, key);
    const isAimed = target === this.board.root && this.#selected >= 0;
    if (next !== undefined) this.#selected = next;
    else if (key === "Escape") this.#selected = -1;
    else if (isAimed && (key === "Enter" || key === " ")) this.#pick(this.#selected);
    else return false;
    this.draw();
    return true;
  }

  draw() {
    const { now } = this.session;
    if (!now || now.setup !== this.#loaded) return;
    const { legal, names } = now.view;
    const values = new Map();
    for (const { vertex, wins, grundy } of this.#thought.answer?.values ?? []) {
      values.set(vertex, { wins, label: String(grundy ?? (wins ? "W" : "L")) });
    }
    const played = this.game === "kayles" ? now.played : [];
    this.board.show(now.view, { played, values, selected: this.#selected });
    // A long list makes a tangled drawing, in which a name is hard to find.
    const sayable = now.setup.words && !this.opponent.isMoving ? legal : [];
    const keys = sayable.map((vertex) => {
      const key = button(names[vertex], () => this.#pick(vertex));
      key.classList.toggle("wins", Boolean(values.get(vertex)?.wins));
      return key;
    });
    refill(this.part.any("names"), ...keys);
    enable(this.part.button("move"), !this.opponent.isMoving && legal.length);
    if (!this.session.tellFailure()) this.#tell(now);
  }

  /** @param {Now} now */
  showChoices({ setup, options, view }) {
    const { part } = this;
    const [kind, size] = view.family?.split(":") ?? ["", ""];
    part.select("family").options[0].hidden = this.#pasted === undefined;
    pick(part.select("family"), kind);
    part.input("size").value = size;
    part.any("size-field").hidden = !view.family;
    for (const field of ["rule-field", "start-field"]) part.any(field).hidden = view.start === null;
    pick(part.select("rule"), setup.rule);
    pick(part.select("engine"), options.engine);
    part.select("start").selectedIndex = view.start ?? 0;
  }

  get #question() {
    const { now } = this.session;
    return { game: this.game, ...now?.setup, moves: now?.played };
  }

  /** @param {Now} now */
  #isEnginesTurn({ played, options }) {
    return !this.session.isBrowsing && options.engine === playerOf(played.length);
  }

  /** @param {number} vertex */
  #pick(vertex) {
    void this.session.play((now) => {
      const mustWait = this.opponent.isMoving || this.#isEnginesTurn(now);
      const { legal, gone, token } = now.view;
      if (mustWait || !legal.length) return undefined;
      if (legal.includes(vertex)) return vertex;
      // The second click of a double click lands on the token, or on what has just gone.
      if (vertex !== token && !gone.includes(vertex)) toast("No move leads there from the token.");
      return undefined;
    });
  }

  /** @param {boolean} isReply False when it moves for the player. */
  #engineMoves(isReply) {
    this.#thought.drop();
    this.session.forgetFailure();
    void this.opponent.move(this.#question, isReply);
  }

  /**
   * The graph's name, and its size.
   * @param {Now} now
   */
  #heading({ setup, view: { family, names, edges, directed } }) {
    if (setup.words) return ["Word game", counted(names.length, "name")];
    const [kind, size] = family?.split(":") ?? [];
    const counts = [
      counted(names.length, "vertex", "vertices"),
      counted(edges.length, directed ? "arc" : "edge"),
    ];
    const name = kind && `${FAMILIES[kind]?.[0] ?? kind} ${size?.replace("x", " × ") ?? ""}`;
    return [name ?? capital(this.game), counts.join(", ")];
  }

  /**
   * Builds the board, unless it shows this graph already, perhaps with vertices dragged.
   * @param {Now} now
   */
  #load(now) {
    const [{ part }, { setup, view }, before] = [this, now, this.#loaded];
    this.#loaded = setup;
    if (!setup.family) this.#pasted = setup;
    const sources = /** @type {const} */ (["family", "graph", "words"]);
    if (before && sources.every((source) => before[source] === setup[source])) return;
    this.#selected = -1;
    part.select("start").replaceChildren(...view.names.map((name) => new Option(name)));
    const [title, counts] = this.#heading(now);
    const facts = [counts, view.remark].filter(Boolean).join("; ");
    part.any("about").replaceChildren(html("b", {}, title), ` ${facts}`);
    part.any("rules").textContent = setup.words ? WORD_RULES : GAMES[this.game].rules;
    this.board.load(view);
  }

  /** @param {Now} now */
  #tell({ played, options, view: { legal, names, family } }) {
    const card = this.part.any("message");
    const { length } = played;
    const alone = options.engine === "off";
    /** @param {number} move */
    const isEngines = (move) => options.engine === playerOf(move);
    /** @type {(move: number) => string} */
    const who = (move) =>
      alone ? `the ${playerOf(move)} player` : isEngines(move) ? "the engine" : "you";
    /** @type {(move: number) => string} */
    const wins = (move) => capital(`${who(move)} ${who(move) === "you" ? "win" : "wins"}`);
    const title =
      who(length) === "you" ? "Your move" : `${capital(who(length).replace(/^the /, ""))} to move`;
    const solution = this.#thought.answer;
    const last =
      length && !family ? `${capital(who(length - 1))} played ${names[played[length - 1]]}. ` : "";
    if (!legal.length) {
      const tone = isEngines(length + 1) ? "bad" : "good";
      say(card, tone, wins(length + 1), `${last}${capital(who(length))} cannot move.`);
    } else if (this.opponent.isMoving) {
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

/**
 * The engine's own complaint would advise a range, or the family's name, and the field takes neither.
 * @param {string} text
 */
function sizesIn(text) {
  if (/^\d+(\s*[x×,]\s*\d+)?$/i.test(text.trim())) return text;
  throw new Refusal(`“${text}” is not a size; write one such as 5, or 3x5 for a board`);
}

/** @param {number} move Counted from 0. */
function playerOf(move) {
  return move % 2 === 0 ? "first" : "second";
}
