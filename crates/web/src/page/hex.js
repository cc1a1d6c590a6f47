// Hex: play or set up a position, and see what the engine knows of it.

import { Asker, explain, isCancelled } from "./api.js";
import { openText } from "./dialogs.js";
import { button, capital, choose, chosen, counted, enable, html, partsOf } from "./dom.js";
import { pick, refill, say, toast } from "./dom.js";
import { HexBoard } from "./hex-board.js";
import { Review } from "./hex-review.js";
import { range, toward } from "./layouts.js";
import { choiceIn, listIn } from "./link.js";
import { Opponent } from "./opponent.js";
import { Session } from "./session.js";
import { Thought } from "./thought.js";

/** @import { Colour, Connection, Position } from "./hex-board.js" */
/** @import { Fields } from "./link.js" */

/**
 * @typedef {object} Solution
 * @property {Colour | null} winner Unknown if the time ran out.
 * @property {string[]} wins
 * @property {boolean} complete Whether every winning move is listed.
 */

/** @typedef {{mustplay: string[] | null, connections: Connection[]}} Structure */
/** @typedef {{size: string, black?: string[], white?: string[], turn?: string}} Setup */
/** @typedef {string} Move A cell, a word such as `swap`, or an edit such as `black:c3`. */
/** @typedef {import("./session.js").Now<Setup, Move, Position>} Now */

const LARGEST = 19;
const PASTE = {
  title: "Paste a Hex game",
  help: "Moves, SGF, a HexWorld or trmph link, or a diagram. You can then step through it.",
  example: "https://hexworld.org/board/#7,d4c5e5",
};

export class Hex {
  #selected = -1;
  /** @type {Structure | undefined} */
  #structure;
  /** @type {Connection | undefined} */
  #pinned;
  /** @type {Connection | undefined} */
  #hovered;
  #askers = { read: new Asker(), structure: new Asker() };
  /** @type {Thought<Solution>} */
  #thought = new Thought("hex/solve", () => this.draw());

  /** @param {HTMLElement} root */
  constructor(root) {
    const part = (this.part = partsOf(root));
    /** @type {Session<Setup, Move, Position>} */
    const session = (this.session = new Session(root, this));
    this.opponent = new Opponent(session, "hex/move", () => this.draw());
    this.review = new Review(part.any("findings"), (moves) => {
      this.board.root.scrollIntoView({ block: "nearest" });
      return session.seek(moves);
    });
    part.button("review").onclick = () => this.review.start();
    this.board = new HexBoard(part.svg("board"), (cell) => {
      this.#selected = -1;
      this.#pick(cell);
    });
    part.button("new").onclick = part.select("size").onchange = () => {
      const setup = { size: part.select("size").value };
      void session.attempt(() => session.begin({ setup }));
    };
    part.button("paste").onclick = () => this.paste();
    part.button("move").onclick = () => this.#engineMoves(false);
    part.select("turn").onchange = () => {
      const turn = part.select("turn").value;
      void session.play(({ view }) => (view.turn === turn ? undefined : "pass"));
    };
    part.select("engine").onchange = () => {
      session.setOptions({ engine: part.select("engine").value });
      session.isBrowsing = false;
      session.restartEngine();
    };
    part.any("tool").onchange = part.input("show-wins").onchange = () => session.restartEngine();
    part.input("show-must").onchange = () => this.draw();
  }

  async first() {
    return { setup: { size: "6" }, options: { engine: "white" } };
  }

  /** @param {Fields} fields */
  async fromLink(fields) {
    const { size = "", black, white, moves, ahead } = fields;
    const turn = fields.turn?.toLowerCase();
    const options = { engine: choiceIn(fields, "engine", ["off", "black", "white"]) };
    const setup = { size, black: listIn(black), white: listIn(white), turn };
    return { setup, played: listIn(moves), ahead: listIn(ahead), options };
  }

  /** @param {Now} now */
  toLink({ setup: { size, black, white, turn }, played, ahead, options }) {
    return {
      size,
      black: black?.join(),
      white: white?.join(),
      turn: turn === "black" ? undefined : turn,
      moves: played.join(),
      ahead: ahead.join(),
      engine: options.engine?.replace("off", ""),
    };
  }

  /**
   * @param {Setup} setup
   * @param {Move[]} moves
   * @returns {Promise<Position>}
   */
  view(setup, moves) {
    return new Asker().ask("hex/position", { ...setup, moves });
  }

  /** @param {Now} now */
  title({ view }) {
    return `Hex ${view.columns} × ${view.rows}`;
  }

  /** @param {Move} move */
  moveName(move) {
    return move.replace(":", " ");
  }

  start() {
    const { session, part } = this;
    if (!session.now) return;
    const { setup, played, ahead, view: position } = session.now;
    this.review.follow({ ...setup, moves: [...played, ...ahead] });
    enable(part.button("review"), played.length + ahead.length);
    if (this.#selected >= position.columns * position.rows) this.#selected = -1;
    const sizes = new Set([...range(LARGEST - 1).map((n) => String(n + 2)), sizeOf(position)]);
    /** @param {string} value */
    const named = (value) => (value.includes("x") ? value.split("x") : [value, value]).join(" × ");
    if (part.select("size").length !== sizes.size || sizes.size >= LARGEST) {
      part.select("size").replaceChildren(...Array.from(sizes, (s) => new Option(named(s), s)));
    }
    const aims = " Black joins top and bottom";
    part.any("about").replaceChildren(html("b", {}, this.title(session.now)), aims);

    if (this.#isEnginesTurn(session.now)) {
      this.#engineMoves(true);
    } else if (!position.winner) {
      void this.#study(position);
      if (part.input("show-wins").checked) void this.#thought.start(questionOf(position));
    }
  }

  stop() {
    this.opponent.stop();
    this.#thought.drop();
    this.#askers.structure.cancel();
    this.#structure = this.#pinned = this.#hovered = undefined;
    this.#list();
  }

  /** @param {string} [pasted] */
  paste(pasted) {
    /** @param {string} text */
    const open = async (text) => {
      const size = this.session.now && sizeOf(this.session.now.view);
      /** @type {{setup: Setup, moves: Move[], remark: string}} */
      const { setup, moves, remark } = await this.#askers.read.ask("hex/read", { text, size });
      choose(this.part.any("tool"), "play");
      // A pasted game is for study: the engine should not move at once.
      await this.session.begin({ setup, played: moves, options: { engine: "off" } });
      if (remark) toast(explain(remark));
    };
    return openText(PASTE, pasted, open, () => this.#askers.read.cancel());
  }

  /**
   * Whether the key was used.
   * @param {KeyboardEvent} event
   */
  key({ key, target }) {
    const next = toward(this.board.points, this.#selected, key);
    const cell = target === this.board.root && this.board.names[this.#selected];
    if (next !== undefined) this.#selected = next;
    else if (key === "Escape") this.#selected = -1;
    else if (cell && (key === "Enter" || key === " ")) this.#pick(cell);
    else return false;
    this.draw();
    return true;
  }

  draw() {
    const { part, session } = this;
    if (!session.now) return;
    const position = session.now.view;
    const must = (part.input("show-must").checked && this.#structure?.mustplay) || [];
    const [wins, connection] = [this.#thought.answer?.wins ?? [], this.#hovered ?? this.#pinned];
    this.board.show(position, { wins, must, selected: this.#selected, connection });
    enable(part.button("move"), !this.opponent.isMoving && !position.winner);
    if (!session.tellFailure()) this.#tell(position);
  }

  /** @param {Now} now */
  showChoices({ view, options }) {
    pick(this.part.select("size"), sizeOf(view));
    pick(this.part.select("turn"), view.turn);
    pick(this.part.select("engine"), options.engine);
  }

  /** @param {Now} now */
  #isEnginesTurn({ view, options }) {
    const isPlaying = chosen(this.part.any("tool")) === "play" && !this.session.isBrowsing;
    return isPlaying && !view.winner && view.turn === options.engine;
  }

  /** @param {string} cell */
  #pick(cell) {
    const tool = chosen(this.part.any("tool"));
    void this.session.play((now) => {
      const { black, white, winner } = now.view;
      const stone = black.includes(cell) ? "black" : white.includes(cell) && "white";
      if (tool !== "play") return `${stone === tool ? "empty" : tool}:${cell}`;
      const mustWait = this.opponent.isMoving || this.#isEnginesTurn(now);
      return stone || winner || mustWait ? undefined : cell;
    });
  }

  /** @param {boolean} isReply False when it moves for the player. */
  #engineMoves(isReply) {
    const { now } = this.session;
    this.#thought.drop();
    this.session.forgetFailure();
    if (now) void this.opponent.move(questionOf(now.view), isReply);
  }

  /** @param {Position} position */
  async #study(position) {
    const question = { ...questionOf(position), seconds: 3 };
    try {
      this.#structure = await this.#askers.structure.ask("hex/connections", question);
      this.#list();
      this.draw();
    } catch (error) {
      if (isCancelled(error)) return;
      const retry = button("Look again", () => this.#study(position));
      refill(this.part.any("connections"), html("p", { class: "aside" }, explain(error)), retry);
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
        if (this.#pinned) this.board.root.scrollIntoView({ block: "nearest" });
        this.draw();
      });
      const terms = [key && `if ${key}`, counted(carrier.length, "cell")].filter(Boolean);
      row.prepend(html("i", { class: colour, role: "img", "aria-label": colour }));
      row.append(html("span", {}, terms.join(" · ")));
      row.ariaPressed = "false";
      row.onpointerenter = row.onpointerleave = ({ type }) => {
        this.#hovered = type === "pointerenter" ? connection : undefined;
        this.draw();
      };
      return row;
    });
    const none =
      "None yet. A connection holds even if the opponent moves first; its carrier is the cells it needs.";
    const empty = this.#structure ? [html("p", { class: "aside" }, none)] : [];
    refill(list, ...(rows.length ? rows : empty));
  }

  /** @param {Position} position */
  #tell({ turn, winner }) {
    const card = this.part.any("message");
    const title = `${capital(turn)} to move`;
    const solution = this.#thought.answer;
    if (winner) {
      const tone = winner === this.part.select("engine").value ? "bad" : "good";
      say(card, tone, `${capital(winner)} has won`, "The marked chain joins the two edges.");
    } else if (this.opponent.isMoving) {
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

/** @param {Position} position */
function sizeOf({ columns, rows }) {
  return columns === rows ? `${columns}` : `${columns}x${rows}`;
}

/**
 * How the engine is told of a position.
 * @param {Position} position
 */
function questionOf(position) {
  const { black, white, turn } = position;
  return { size: sizeOf(position), black, white, turn };
}
