// Hex: play or set up a position, and see what the engine knows of it.

import { Asker, explain, isCancelled } from "./api.js";
import { askForText } from "./dialogs.js";
import { button, capital, choose, chosen, counted, html, partsOf, pick, say } from "./dom.js";
import { HexBoard } from "./hex-board.js";
import { range, toward } from "./layouts.js";
import { writeLink } from "./link.js";
import { Thought, askForMove } from "./thought.js";

/** @import { Colour, Connection, Position } from "./hex-board.js" */

/**
 * @typedef {object} Solution
 * @property {Colour | null} winner Unknown if the time ran out.
 * @property {string[]} wins
 * @property {boolean} complete Whether every winning move is listed.
 */

/** @typedef {{mustplay: string[] | null, connections: Connection[]}} Structure */
/** @typedef {{position: Position, last?: string, byEngine?: boolean}} State */

const FIRST_SIZE = 6;
const LARGEST = 19;
const PASTE = {
  title: "Paste a Hex position",
  help: "Moves for the board on show, SGF, a HexWorld or trmph link, or a diagram.",
  example: "https://hexworld.org/board/#7,d4c5e5",
};

export class Hex {
  /** @type {State[]} */
  #history = [];
  #selected = -1;
  /** @type {Structure | undefined} */
  #structure;
  /** @type {Connection | undefined} */
  #pinned;
  /** @type {Connection | undefined} */
  #hovered;
  /** Whether the engine is choosing a move. */
  #moving = false;
  #askers = { rules: new Asker(), move: new Asker(), structure: new Asker() };
  /** @type {Thought<Solution>} */
  #thought = new Thought("hex/solve", () => this.#draw());

  /** @param {HTMLElement} root */
  constructor(root) {
    const part = (this.part = partsOf(root));
    this.board = new HexBoard(part.svg("board"), (cell) => {
      this.#selected = -1;
      void this.#pick(cell);
    });
    const restart = () => this.#change({ size: part.select("size").value });
    const cancel = () => this.#askers.rules.cancel();
    part.button("new").onclick = part.select("size").onchange = restart;
    part.button("paste").onclick = () => askForText(PASTE, (text) => this.paste(text), cancel);
    part.button("undo").onclick = () => this.undo();
    part.button("move").onclick = () => this.#engineMoves(false);
    part.select("turn").onchange = () => this.#edit({ turn: part.select("turn").value });
    part.select("engine").onchange = part.any("tool").onchange = () => this.#settle();
    part.input("show-wins").onchange = () => this.#settle();
    part.input("show-must").onchange = () => this.#draw();
  }

  /** @param {URLSearchParams} fields */
  open(fields) {
    /** @param {string} name */
    const cells = (name) => fields.get(name)?.split(",").filter(Boolean);
    pick(this.part.select("engine"), fields.get("engine") ?? "off");
    const [size, turn] = [fields.get("size"), fields.get("turn")];
    return this.#change({ size, turn, black: cells("black"), white: cells("white") });
  }

  async resume() {
    if (this.#state) this.#settle();
    else await this.#change({ size: String(FIRST_SIZE) });
  }

  leave() {
    this.#moving = false;
    this.#thought.drop();
    for (const asker of Object.values(this.#askers)) asker.cancel();
  }

  /** @param {string} text */
  async paste(text) {
    /** @type {Position} */
    const position = await this.#askers.rules.ask("hex/position", {
      text,
      size: this.#fields.size,
    });
    // A pasted position is for study: the engine should not move at once.
    pick(this.part.select("engine"), "off");
    choose(this.part.any("tool"), "play");
    this.#push({ position });
  }

  /** Takes back the engine's reply along with the move. */
  undo() {
    if (this.#history.length < 2) return;
    const undone = this.#history.pop();
    if (undone?.byEngine && this.#history.length > 1) this.#history.pop();
    if (this.#engineIsNext) pick(this.part.select("engine"), "off");
    this.#settle();
  }

  /** @param {KeyboardEvent} event */
  key({ key, target }) {
    if (target !== this.board.root && target !== document.body) return false;
    const next = toward(this.board.points, this.#selected, key);
    const cell = this.board.names[this.#selected];
    if (next !== undefined) this.#selected = next;
    else if (cell && (key === "Enter" || key === " ")) void this.#pick(cell);
    else return false;
    this.#draw();
    return true;
  }

  get #state() {
    return this.#history.at(-1);
  }

  /** How the engine is told of the position. */
  get #fields() {
    const { columns, rows, black = [], white = [], turn } = this.#state?.position ?? {};
    return { size: columns === rows ? `${columns}` : `${columns}x${rows}`, black, white, turn };
  }

  get #engineIsNext() {
    const position = this.#state?.position;
    const playing = chosen(this.part.any("tool")) === "play" && !position?.winner;
    return playing && position?.turn === this.part.select("engine").value;
  }

  /** @param {string} cell */
  async #pick(cell) {
    const tool = chosen(this.part.any("tool"));
    const { black, white } = this.#fields;
    if (tool !== "play") {
      /** @type {(colour: Colour, stones: string[]) => string[]} */
      const toggled = (colour, stones) =>
        colour === tool && !stones.includes(cell)
          ? [...stones, cell]
          : stones.filter((s) => s !== cell);
      await this.#edit({ black: toggled("black", black), white: toggled("white", white) });
    } else if (
      !this.#moving &&
      !this.#state?.position.winner &&
      ![...black, ...white].includes(cell)
    ) {
      await this.#edit({ play: cell }, { last: cell });
    }
  }

  /**
   * @param {object} changes
   * @param {Partial<State>} notes
   */
  #edit(changes, notes = {}) {
    return this.#change({ ...this.#fields, ...changes }, notes);
  }

  /**
   * @param {object} question
   * @param {Partial<State>} notes
   */
  async #change(question, notes = {}) {
    this.#push({ position: await this.#askers.rules.ask("hex/position", question), ...notes });
  }

  /** @param {State} state */
  #push(state) {
    this.#history.push(state);
    this.#settle();
  }

  /** Shows the position, and sets the engine to work on it. */
  #settle() {
    if (!this.#state) return;
    const { part } = this;
    const { position } = this.#state;
    const { size, black, white, turn } = this.#fields;
    this.leave();
    this.#structure = this.#pinned = this.#hovered = undefined;
    if (this.#selected >= position.columns * position.rows) this.#selected = -1;

    const sizes = new Set([...range(LARGEST - 1).map((index) => String(index + 2)), size]);
    /** @param {string} value */
    const named = (value) => (value.includes("x") ? value.split("x") : [value, value]).join(" × ");
    part.select("size").replaceChildren(...Array.from(sizes, (s) => new Option(named(s), s)));
    pick(part.select("size"), size);
    pick(part.select("turn"), position.turn);
    const aims = " Black joins top and bottom, White the sides";
    part.any("about").replaceChildren(html("b", {}, `Hex ${named(size)}`), aims);
    const engine = part.select("engine").value.replace("off", "");
    writeLink("hex", { size, black: black.join(), white: white.join(), turn, engine });

    if (this.#engineIsNext) {
      void this.#engineMoves(true);
    } else if (!position.winner) {
      void this.#study();
      if (part.input("show-wins").checked) void this.#thought.start(this.#fields);
    }
    this.#list();
    this.#draw();
  }

  /** @param {boolean} byEngine False when it moves for the player. */
  async #engineMoves(byEngine) {
    this.#thought.drop();
    this.#moving = true;
    this.#draw();
    try {
      /** @type {{move: string}} */
      const { move } = await askForMove(this.#askers.move, "hex/move", this.#fields);
      await this.#edit({ play: move }, { last: move, byEngine });
    } catch (error) {
      if (isCancelled(error)) return;
      this.#moving = false;
      this.#draw();
      throw error;
    }
  }

  async #study() {
    try {
      this.#structure = await this.#askers.structure.ask("hex/connections", {
        ...this.#fields,
        seconds: 3,
      });
      this.#list();
      this.#draw();
    } catch (error) {
      if (isCancelled(error)) return;
      this.part.any("connections").replaceChildren(html("p", { class: "aside" }, explain(error)));
    }
  }

  #list() {
    const list = this.part.any("connections");
    const rows = (this.#structure?.connections ?? []).map((connection) => {
      const { colour, ends, carrier, key } = connection;
      const row = button(`${ends[0]} to ${ends[1]}`, () => {
        this.#pinned = this.#pinned === connection ? undefined : connection;
        this.#hovered = undefined;
        for (const other of rows) other.ariaPressed = String(other === row && !!this.#pinned);
        this.#draw();
      });
      const terms = [key && `if ${key}`, counted(carrier.length, "cell")].filter(Boolean);
      row.prepend(html("i", { class: colour, role: "img", "aria-label": colour }));
      row.append(html("span", {}, terms.join(" · ")));
      row.ariaPressed = "false";
      row.onpointerenter = row.onpointerleave = ({ type }) => {
        this.#hovered = type === "pointerenter" ? connection : undefined;
        this.#draw();
      };
      return row;
    });
    const none =
      "None yet. A connection holds even if the opponent moves first; its carrier is the cells it needs.";
    const empty = this.#structure ? [html("p", { class: "aside" }, none)] : [];
    list.replaceChildren(...(rows.length ? rows : empty));
  }

  #draw() {
    if (!this.#state) return;
    const { part } = this;
    const { position, last } = this.#state;
    const must = (part.input("show-must").checked && this.#structure?.mustplay) || [];
    const [wins, connection] = [this.#thought.answer?.wins ?? [], this.#hovered ?? this.#pinned];
    this.board.show(position, { wins, must, last, selected: this.#selected, connection });
    part.button("undo").disabled = this.#history.length < 2;
    part.button("move").disabled = this.#moving || position.winner !== null;
    this.#tell(position);
  }

  /** @param {Position} position */
  #tell({ turn, winner }) {
    const card = this.part.any("message");
    const title = `${capital(turn)} to move`;
    const solution = this.#thought.answer;
    if (winner) {
      const tone = winner === this.part.select("engine").value ? "bad" : "good";
      say(card, tone, `${capital(winner)} has won`, "A chain of stones joins the two edges.");
    } else if (this.#moving) {
      say(card, "busy", title, "The engine is choosing a move.");
    } else if (!solution) {
      this.#thought.tell(card, title);
    } else if (!solution.winner) {
      say(card, "plain", title, "Not solved in the time allowed.", ...this.#thought.offer());
    } else if (solution.winner !== turn) {
      say(
        card,
        "plain",
        title,
        `${capital(solution.winner)} wins with best play, whatever ${capital(turn)} does.`,
      );
    } else {
      const count = `${solution.complete ? "" : "at least "}${counted(solution.wins.length, "move wins", "moves win")}`;
      const more = solution.complete ? [] : this.#thought.offer();
      say(card, "plain", title, `${capital(turn)} wins with best play: ${count}.`, ...more);
    }
  }
}
