// Sudoku: one position, shown as a grid and as a graph.

import { Asker } from "./api.js";
import { askForText } from "./dialogs.js";
import { button, capital, choose, chosen, counted, html, partsOf, say, toast } from "./dom.js";
import { toward } from "./layouts.js";
import { writeLink } from "./link.js";
import { KINDS, bit, cellName, colour } from "./sudoku-glyph.js";
import { GraphView } from "./sudoku-graph.js";
import { GridView } from "./sudoku-grid.js";
import { FIRST_PUZZLE, PASTE, askForPuzzle, fromFields, startOf, toFields } from "./sudoku-open.js";
import { Watch, puzzleFields } from "./sudoku-watch.js";

/** @import { Edge } from "./layouts.js" */
/** @import { Look, Puzzle, Scene } from "./sudoku-glyph.js" */
/** @import { Position } from "./sudoku-open.js" */

/**
 * @typedef {object} Check
 * @property {Edge[]} conflicts
 * @property {number[]} faulty The cells in conflict with another, or with the puzzle's marks.
 * @property {number[]} candidates
 * @property {boolean} solved
 */

/**
 * @typedef {object} Hint
 * @property {string} title
 * @property {string | null} rating
 * @property {boolean} mistake
 * @property {string} grid The reasoning in terms of cells and digits.
 * @property {string | null} graph The same in terms of vertices and colours.
 * @property {number[]} cells
 * @property {number[]} houses
 * @property {Edge[]} edges Those along which the reasoning acts.
 * @property {Edge[]} chain
 * @property {number[] | null} marks The candidates to show in place of the notes.
 * @property {number[]} stressed
 * @property {number[]} struck
 * @property {Position | null} after
 */

/** @typedef {{puzzle: Puzzle, position: Position}} State */

/** @type {Check} */
const UNCHECKED = { conflicts: [], faulty: [], candidates: [], solved: false };

export class Sudoku {
  /** Every state so far, earlier puzzles included, so that undo loses nothing. @type {State[]} */
  #history = [];
  #now = -1;
  /** The puzzle for which the views are built. @type {Puzzle | undefined} */
  #loaded;
  #selected = -1;
  #check = UNCHECKED;
  /** @type {Hint | undefined} */
  #hint;
  #askers = { open: new Asker(), check: new Asker(), help: new Asker() };

  /** @param {HTMLElement} root */
  constructor(root) {
    const part = (this.part = partsOf(root));
    /** @param {number} cell */
    const select = (cell) => this.#select(cell);
    this.grid = new GridView(part.svg("grid"), select);
    this.graph = new GraphView(part.svg("graph"), select);
    this.watch = new Watch(part.any("watch-panel"), () => this.#draw());

    const cancel = () => this.#askers.open.cancel();
    part.button("new").onclick = () => askForPuzzle((wish) => this.#make(wish), cancel);
    part.button("paste").onclick = () => askForText(PASTE, (text) => this.paste(text), cancel);
    part.button("notes").onclick = () => this.#toggleNotes();
    part.button("fill").onclick = () => this.#noteAll();
    part.button("erase").onclick = () => this.#enter(0, false);
    part.button("undo").onclick = () => this.undo();
    part.button("redo").onclick = () => this.redo();
    part.button("hint").onclick = () => this.#askHint();
    part.any("mode").onchange = () => this.#applyMode();
    // A click on the layout in use puts dragged vertices back.
    part.any("layout").addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      this.graph.rearrange(target.value);
      this.#writeLink();
    });
  }

  /** @param {URLSearchParams} fields */
  async open(fields) {
    const question = {
      text: fields.get("puzzle") ?? "",
      box: fields.get("box")?.split("x").map(Number),
    };
    /** @type {Puzzle} */
    const puzzle = await this.#askers.open.ask("sudoku/read", question);
    choose(this.part.any("layout"), fields.get("layout") ?? "grid");
    await this.#push({ puzzle, position: fromFields(puzzle, fields) });
  }

  async resume() {
    await (this.#state ? this.#goTo(this.#now) : this.#make(FIRST_PUZZLE));
    this.#applyMode();
  }

  leave() {
    this.watch.leave();
    for (const asker of Object.values(this.#askers)) asker.cancel();
  }

  /** @param {string} text */
  async paste(text) {
    await this.#begin(await this.#askers.open.ask("sudoku/read", { text }));
  }

  async undo() {
    if (this.#now > 0 && !this.#watching) await this.#goTo(this.#now - 1);
  }

  async redo() {
    if (this.#now + 1 < this.#history.length && !this.#watching) await this.#goTo(this.#now + 1);
  }

  /** @param {KeyboardEvent} event */
  key({ key, code, shiftKey, target }) {
    if (!this.#state || this.#watching) return false;
    const { symbols } = this.#state.puzzle;
    // Shift changes what a digit key types, and on some keyboards is needed to type a digit.
    const typed = key.length === 1 ? symbols.indexOf(key.toUpperCase()) + 1 : 0;
    const pressed = key === "?" ? 0 : Number(/^Digit(\d)$/.exec(code)?.[1] ?? 0);
    const points = target === this.graph.root ? this.graph.stage.layout.points : this.grid.points;
    const next =
      target instanceof HTMLInputElement ? undefined : toward(points, this.#selected, key);
    if (typed) this.#enter(typed, this.#noting !== (shiftKey && typed > 9));
    else if (pressed && pressed <= symbols.length) this.#enter(pressed, this.#noting !== shiftKey);
    else if (next !== undefined) this.#select(next);
    else if (["Backspace", "Delete", "0", "."].includes(key)) this.#enter(0, false);
    else if (key === "Escape") this.#select(-1);
    else if (key === "?") void this.#askHint();
    else if (key === "/") this.#toggleNotes();
    else return false;
    return true;
  }

  /** @returns {State | undefined} */
  get #state() {
    return this.#history[this.#now];
  }

  get #watching() {
    return chosen(this.part.any("mode")) === "watch";
  }

  get #noting() {
    return this.part.button("notes").ariaPressed === "true";
  }

  #toggleNotes() {
    this.part.button("notes").ariaPressed = String(!this.#noting);
    this.part.any("pad").classList.toggle("noting", this.#noting);
  }

  /** @param {object} wish */
  async #make(wish) {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    await this.#begin(await this.#askers.open.ask("sudoku/new", { ...wish, seed }));
  }

  /** @param {Puzzle} puzzle */
  async #begin(puzzle) {
    if (puzzle.remark) toast(`${capital(puzzle.remark)}.`);
    await this.#push({ puzzle, position: startOf(puzzle) });
  }

  /** @param {State} state */
  #push(state) {
    this.#history.splice(this.#now + 1, Infinity, state);
    return this.#goTo(this.#now + 1);
  }

  /** @param {number} index */
  async #goTo(index) {
    const { puzzle, position } = this.#history[(this.#now = index)];
    this.#hint = undefined;
    this.#askers.help.cancel();
    if (puzzle !== this.#loaded) this.#load(puzzle);
    this.#draw();
    this.#writeLink();
    this.#check = await this.#askers.check.ask("sudoku/check", {
      ...puzzleFields(puzzle),
      ...position,
    });
    if (this.#check.solved) this.#selected = -1;
    this.#draw();
    this.#tell();
  }

  /** @param {Puzzle} puzzle */
  #load(puzzle) {
    const { part } = this;
    const { symbols, givens, edges, solutions, rating, pencilmarks } = puzzle;
    [this.#loaded, this.#selected, this.#check] = [puzzle, -1, UNCHECKED];
    this.grid.load(puzzle);
    this.graph.load(puzzle, chosen(part.any("layout")));

    const keys = [...symbols].map((symbol, index) => {
      const key = button(symbol, () => this.#enter(index + 1, this.#noting));
      key.className = colour(index + 1);
      return key;
    });
    part.any("pad").replaceChildren(...keys);
    const verdicts = {
      one: rating ? `rated ${rating}` : "one solution",
      several: "several solutions",
      none: "no solution",
      unknown: "not solved in time",
    };
    const clues = pencilmarks ? "Pencilmarks" : counted(givens.filter(Boolean).length, "clue");
    part.any("about").replaceChildren(html("b", {}, clues), ` ${verdicts[solutions]}`);
    const total = KINDS.reduce((sum, kind) => sum + edges[kind].length, 0);
    part.any("graph-note").textContent = `${givens.length} vertices, ${counted(total, "edge")}`;
    const legend = KINDS.map((kind) =>
      html("span", {}, html("i", { class: `line ${kind}` }), `Same ${kind}`),
    );
    part.any("legend").replaceChildren(...legend);
    this.#applyMode();
  }

  #applyMode() {
    this.part.any("play-panel").hidden = this.#watching;
    this.part.any("watch-panel").hidden = !this.#watching;
    if (this.#watching && this.#state) void this.watch.load(this.#state.puzzle);
    else this.watch.leave();
    this.#draw();
  }

  #writeLink() {
    if (!this.#state) return;
    const layout = chosen(this.part.any("layout"));
    const fields = toFields(this.#state.puzzle, this.#state.position);
    writeLink("sudoku", { ...fields, layout: layout === "grid" ? undefined : layout });
  }

  /** @param {number} cell */
  #select(cell) {
    if (this.#watching) return;
    this.#selected = cell;
    if (cell < 0) this.#hint = undefined;
    this.#draw();
    if (cell < 0) this.#tell();
  }

  /**
   * Entering what is there already takes it away.
   * @param {number} digit 0 to erase.
   * @param {boolean} asNote
   */
  #enter(digit, asNote) {
    if (!this.#state) return;
    const [{ puzzle, position }, cell] = [this.#state, this.#selected];
    if (cell < 0) return toast("Select a cell or a vertex first.");
    if (puzzle.givens[cell]) return toast(`${cellName(puzzle, cell)} is given.`);
    if (!digit && !position.digits[cell] && !position.notes[cell]) return;
    const { digits, notes } = structuredClone(position);
    digits[cell] = asNote || digits[cell] === digit ? 0 : digit;
    notes[cell] = asNote ? notes[cell] ^ bit(digit) : 0;
    for (const [a, b] of digits[cell] ? KINDS.flatMap((kind) => puzzle.edges[kind]) : []) {
      if (a === cell || b === cell) notes[a + b - cell] &= ~bit(digit);
    }
    void this.#push({ puzzle, position: { digits, notes } });
  }

  async #noteAll() {
    if (!this.#state) return;
    const { puzzle, position } = this.#state;
    /** @type {Check} */
    const check = await this.#askers.help.ask("sudoku/check", {
      ...puzzleFields(puzzle),
      ...position,
    });
    await this.#push({ puzzle, position: { digits: position.digits, notes: check.candidates } });
  }

  /** Asking again takes the hint on show. */
  async #askHint() {
    if (!this.#state) return;
    const { puzzle, position } = this.#state;
    if (this.#hint?.after) return this.#push({ puzzle, position: this.#hint.after });
    /** @type {Hint} */
    const hint = await this.#askers.help.ask("sudoku/hint", {
      ...puzzleFields(puzzle),
      ...position,
    });
    const changed = hint.after?.digits.findIndex((digit, cell) => digit !== position.digits[cell]);
    [this.#hint, this.#selected] = [hint, changed ?? -1];
    this.#draw();
    this.#tell();
  }

  #tell() {
    const card = this.part.any("message");
    const [hint, { solved, faulty }] = [this.#hint, this.#check];
    if (hint) {
      const title = html("span", {}, hint.title, html("small", {}, hint.rating ?? ""));
      const views = [
        ["Grid", hint.grid],
        ["Graph", hint.graph],
      ];
      const reasons = views.flatMap(([view, text]) =>
        text ? [html("p", {}, ...(hint.graph ? [html("b", {}, `${view}: `)] : []), text)] : [],
      );
      say(card, hint.mistake ? "bad" : "hint", title, ...reasons);
    } else if (solved) {
      say(card, "good", "Solved", "No edge joins two vertices of one colour: a proper colouring.");
    } else if (faulty.length && this.#state) {
      const { puzzle } = this.#state;
      const cells = faulty.slice(0, 8).map((cell) => cellName(puzzle, cell));
      say(card, "bad", "Conflict", `Look at ${cells.join(", ")}${faulty.length > 8 ? "…" : "."}`);
    } else {
      const idea =
        "Each cell is a vertex and each digit a colour. Colour them all so that no edge joins two alike.";
      say(card, "plain", "One puzzle, two views", idea, "Play in either. Vertices can be dragged.");
    }
  }

  #draw() {
    if (!this.#state) return;
    const { part } = this;
    const scene = this.#scene(this.#state);
    this.grid.show(scene);
    this.graph.show(scene);
    const blanks = scene.looks.filter(({ digit, proposed }) => !digit || proposed).length;
    const place = scene.selected < 0 ? "" : `${cellName(this.#state.puzzle, scene.selected)} · `;
    part.any("grid-note").textContent = place + (blanks ? counted(blanks, "blank") : "full");
    part.button("undo").disabled = this.#now === 0;
    part.button("redo").disabled = this.#now === this.#history.length - 1;
    part.button("hint").textContent = this.#hint?.after ? "Apply" : "Hint";
  }

  /**
   * @param {State} state
   * @returns {Scene}
   */
  #scene({ puzzle, position }) {
    const watching = this.#watching;
    const hint = watching ? undefined : this.#hint;
    const { conflicts, faulty } = watching ? UNCHECKED : this.#check;
    const selected = watching ? this.watch.cell : this.#selected;
    const proposal = hint?.mistake ? undefined : hint?.after;
    const { digits } = watching ? this.watch : (proposal ?? position);
    /** @type {Look[]} */
    const looks = puzzle.givens.map((given, cell) => ({
      digit: digits[cell] ?? given,
      proposed: Boolean(hint) && digits[cell] !== position.digits[cell],
      given: given > 0,
      notes: watching ? 0 : (hint?.marks ?? position.notes)[cell],
      struck: hint?.struck[cell] ?? 0,
      stressed: hint?.stressed[cell] ?? 0,
      conflict: faulty.includes(cell) || Boolean(hint?.mistake && hint.cells.includes(cell)),
      hinted: Boolean(hint && !hint.mistake && hint.cells.includes(cell)),
    }));
    // Lighting up each step of a search would only flicker.
    const centre = watching ? -1 : selected;
    const own = puzzle.houses.flatMap(({ cells }, house) =>
      cells.includes(centre) ? [house] : [],
    );
    const around = KINDS.flatMap((kind) => puzzle.edges[kind].filter((e) => e.includes(centre)));
    const { houses = own, edges = around, chain = [] } = hint ?? {};
    return { looks, selected, houses, edges, hinting: Boolean(hint), conflicts, chain };
  }
}
