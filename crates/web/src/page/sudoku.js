// Sudoku: one position, shown as a grid and as a graph.

import { Asker, explain, isCancelled } from "./api.js";
import { openText } from "./dialogs.js";
import { button, choose, chosen, counted, html, partsOf, refill, say, toast } from "./dom.js";
import { toward } from "./layouts.js";
import { choiceIn, numberIn } from "./link.js";
import { Session } from "./session.js";
import { KINDS, cellName, colour } from "./sudoku-glyph.js";
import { GraphView } from "./sudoku-graph.js";
import { GridView } from "./sudoku-grid.js";
import { FIRST_PUZZLE, PASTE, askForPuzzle } from "./sudoku-open.js";
import * as positions from "./sudoku-position.js";
import { Watch, puzzleFields } from "./sudoku-watch.js";

/** @import { Edge } from "./layouts.js" */
/** @import { Fields } from "./link.js" */
/** @import { Look, Puzzle, Scene } from "./sudoku-glyph.js" */
/** @import { Move, Position, Setup } from "./sudoku-position.js" */

/**
 * @typedef {object} Check
 * @property {Edge[]} conflicts
 * @property {number[]} faulty The cells in conflict with another, or with the puzzle's marks.
 * @property {string} [broken] The name of a variant's rule that does not hold.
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

/** @typedef {{puzzle: Puzzle, position: Position}} View */
/** @typedef {import("./session.js").Now<Setup, Move, View>} Now */

/** @type {Check} */
const UNCHECKED = { conflicts: [], faulty: [], candidates: [], solved: false };
const LAYOUTS = ["grid", "circle", "boxes"];

export class Sudoku {
  /** The engine's descriptions, by their setups in JSON. @type {Map<string, Puzzle>} */
  #puzzles = new Map();
  /** The puzzle for which the views are built. @type {Puzzle | undefined} */
  #loaded;
  #selected = -1;
  #check = UNCHECKED;
  /** @type {Hint | undefined} */
  #hint;
  #askers = { open: new Asker(), check: new Asker(), help: new Asker(), rate: new Asker() };

  /** @param {HTMLElement} root */
  constructor(root) {
    const part = (this.part = partsOf(root));
    this.root = root;
    /** @type {Session<Setup, Move, View>} */
    this.session = new Session(root, this);
    /** @param {number} cell */
    const select = (cell) => this.#select(cell);
    this.grid = new GridView(part.svg("grid"), select);
    this.graph = new GraphView(part.svg("graph"), select);
    this.watch = new Watch(part.any("watch-panel"), () => this.draw());

    /** @param {object} wish */
    const make = async (wish) => this.session.begin(await this.#generate(wish));
    part.button("new").onclick = () =>
      this.session.attempt(() => askForPuzzle(make, () => this.#askers.open.cancel()));
    part.button("paste").onclick = () => this.paste();
    part.button("notes").onclick = () => this.#toggleNotes();
    part.button("fill").onclick = () => this.session.attempt(() => this.#noteAll());
    part.button("erase").onclick = () => this.#enter(0, false);
    part.button("hint").onclick = () => this.session.attempt(() => this.#askHint());
    part.any("mode").onchange = () => this.session.restartEngine();
    part.any("view").onchange = () => (root.dataset.view = chosen(part.any("view")));
    // A click on the layout in use puts dragged vertices back.
    part.any("layout").onchange = () => {
      const layout = chosen(part.any("layout"));
      this.graph.rearrange(layout);
      this.session.setOptions({ layout });
    };
  }

  first() {
    return this.#generate(FIRST_PUZZLE);
  }

  /** @param {Fields} fields */
  async fromLink(fields) {
    const options = { layout: choiceIn(fields, "layout", LAYOUTS) };
    const { puzzle: text = "", box, first } = fields;
    const puzzle = await this.#describe({ puzzle: text, box, first });
    const start = positions.positionAfter(puzzle, []);
    const move = positions.moveBetween(start, positions.fromFields(puzzle, fields));
    return { ...this.#openingOf(puzzle), played: move && [move], options };
  }

  /** @param {Now} now */
  toLink({ setup, view: { puzzle, position }, options: { layout } }) {
    const entries = positions.toFields(puzzle, position);
    return { ...setup, ...entries, layout: layout === LAYOUTS[0] ? undefined : layout };
  }

  /**
   * @param {Setup} setup
   * @param {Move[]} moves
   */
  async view(setup, moves) {
    const key = JSON.stringify(setup);
    const puzzle = this.#puzzles.get(key) ?? (await this.#describe(setup));
    this.#puzzles.set(key, puzzle);
    return { puzzle, position: positions.positionAfter(puzzle, moves) };
  }

  /** @param {Now} now */
  title({ view: { puzzle } }) {
    return headingOf(puzzle).join(", ");
  }

  /**
   * @param {Move} move
   * @param {View} view
   */
  moveName(move, { puzzle }) {
    return positions.nameOf(move, puzzle);
  }

  start() {
    const { session, part } = this;
    if (!session.now) return;
    const { puzzle, position } = session.now.view;
    const layout = session.now.options.layout ?? LAYOUTS[0];
    if (puzzle !== this.#loaded) this.#load(puzzle, layout);
    else if (layout !== chosen(part.any("layout"))) this.graph.rearrange(layout);
    choose(part.any("layout"), layout);
    session.isLocked = part.any("play-panel").hidden = part.any("record").hidden = this.#watching;
    part.any("watch-panel").hidden = !this.#watching;
    if (this.#watching) return void this.watch.load(puzzle);
    void session.attempt(async () => {
      this.#check = await askAbout(this.#askers.check, "check", { puzzle, position });
      if (this.#check.solved) this.#selected = -1;
      this.draw();
    });
  }

  stop() {
    [this.#hint, this.#check] = [undefined, UNCHECKED];
    this.watch.leave();
    this.#askers.check.cancel();
    this.#askers.help.cancel();
  }

  /** @param {string} [pasted] */
  paste(pasted) {
    /** @param {string} text */
    const open = async (text) => {
      /** @type {Puzzle} */
      const puzzle = await this.#askers.open.ask("sudoku/read", { text });
      await this.session.begin(this.#openingOf(puzzle));
      if (puzzle.remark) toast(explain(puzzle.remark));
    };
    return openText(PASTE, pasted, open, () => this.#askers.open.cancel());
  }

  /**
   * Whether the key was used.
   * @param {KeyboardEvent} event
   */
  key({ key, code, shiftKey, target }) {
    if (!this.#loaded || this.#watching) return false;
    const { symbols } = this.#loaded;
    /** @param {string} symbol */
    const digitOf = (symbol) => (symbol.length === 1 ? symbols.indexOf(symbol) + 1 : 0);
    // Shift changes what a digit key types, and on some keyboards is needed to type a digit.
    const typed = digitOf(key.toUpperCase());
    const pressed = "?/".includes(key) ? 0 : digitOf(code.replace("Digit", ""));
    const points = target === this.graph.root ? this.graph.stage.layout.points : this.grid.points;
    const next = toward(points, this.#selected, key);
    if (typed) this.#enter(typed, this.#noting !== (shiftKey && !/\d/.test(key)));
    else if (pressed) this.#enter(pressed, this.#noting !== shiftKey);
    else if (next !== undefined) this.#select(next);
    else if (["Backspace", "Delete", "0", "."].includes(key)) this.#enter(0, false);
    else if (key === "Escape") this.#select(-1);
    else if (key === "?") this.part.button("hint").click();
    else if (key === "/") this.#toggleNotes();
    else return false;
    return true;
  }

  draw() {
    const view = this.session.now?.view;
    if (!view || view.puzzle !== this.#loaded) return;
    const { part } = this;
    const scene = this.#scene(view);
    this.grid.show(scene);
    if (!view.puzzle.variant) this.graph.show(scene);
    const blanks = scene.looks.filter(({ digit, proposed }) => !digit || proposed).length;
    const place = scene.selected < 0 ? "" : `${cellName(view.puzzle, scene.selected)} · `;
    part.any("grid-note").textContent = place + (blanks ? counted(blanks, "blank") : "full");
    part.button("hint").textContent = this.#hint?.after ? "Apply" : "Hint";
    if (!this.session.tellFailure()) this.#tell(view.puzzle);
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

  /**
   * @param {Setup} setup
   * @returns {Promise<Puzzle>}
   */
  #describe({ puzzle: text, box, first }) {
    const sides = box?.split("x").map((side) => numberIn(side, "box"));
    return new Asker().ask("sudoku/read", { text, box: sides, first });
  }

  /** @param {object} wish */
  async #generate(wish) {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    return this.#openingOf(await this.#askers.open.ask("sudoku/new", { ...wish, seed }));
  }

  /** @param {Puzzle} puzzle */
  #openingOf(puzzle) {
    const setup = positions.setupOf(puzzle);
    this.#puzzles.set(JSON.stringify(setup), puzzle);
    return { setup };
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} layout
   */
  #load(puzzle, layout) {
    const { part } = this;
    const { symbols, givens, edges } = puzzle;
    [this.#loaded, this.#selected] = [puzzle, -1];
    this.grid.load(puzzle);
    // A variant's rules are more than a graph, so it has only the grid, and no search to watch.
    this.root.classList.toggle("variant", Boolean(puzzle.variant));
    if (puzzle.variant) {
      choose(part.any("mode"), "play");
      choose(part.any("view"), (this.root.dataset.view = "grid"));
    } else {
      this.graph.load(puzzle, layout);
    }

    const keys = [...symbols].map((symbol, index) => {
      const key = button(symbol, () => this.#enter(index + 1, this.#noting));
      key.className = colour(index + 1);
      return key;
    });
    refill(part.any("pad"), ...keys);
    void this.#rate(puzzle);
    part.any("lowest").textContent = symbols[0];
    part.any("highest").textContent = symbols.slice(-1);
    const total = KINDS.reduce((sum, kind) => sum + edges[kind].length, 0);
    part.any("graph-note").textContent = `${givens.length} vertices, ${counted(total, "edge")}`;
    const legend = KINDS.map((kind) =>
      html("span", {}, html("i", { class: `line ${kind}` }), `Same ${kind}`),
    );
    part.any("legend").replaceChildren(...legend);
  }

  /**
   * Writes the heading. A puzzle that is beyond the quick techniques is then rated in the background.
   * @param {Puzzle} puzzle
   */
  async #rate(puzzle) {
    const write = (more = "") => {
      const [clues, verdict] = headingOf(puzzle);
      this.part.any("about").replaceChildren(html("b", {}, clues), ` ${verdict}${more}`);
    };
    const { solutions, rating, variant, givens } = puzzle;
    this.#askers.rate.cancel();
    if (solutions !== "one" || rating || variant || !givens.includes(0)) return write();
    write("; rating it…");
    try {
      puzzle.rating = await this.#askers.rate.ask("sudoku/rate", puzzleFields(puzzle));
      write(puzzle.rating ? "" : "; too hard to rate here");
    } catch (error) {
      if (!isCancelled(error)) write("; the engine failed to rate it");
    }
  }

  /** @param {number} cell */
  #select(cell) {
    if (this.#watching) return;
    this.#selected = cell;
    if (cell < 0) this.#hint = undefined;
    this.draw();
  }

  /**
   * @param {number} digit 0 to erase.
   * @param {boolean} asNote
   */
  #enter(digit, asNote) {
    const [puzzle, cell] = [this.#loaded, this.#selected];
    if (!puzzle) return;
    if (cell < 0) return toast("Select a cell or a vertex first.");
    if (puzzle.givens[cell]) return toast(`${cellName(puzzle, cell)} is given.`);
    void this.session.play(({ view }) =>
      view.puzzle === puzzle
        ? positions.moveToEnter(puzzle, view.position, { cell, digit, asNote })
        : undefined,
    );
  }

  /**
   * Makes the move to a position, unless the one that it was worked out from has gone.
   * @param {View} from
   * @param {Position} to
   */
  #moveTo(from, to) {
    return this.session.play(({ view }) =>
      view === from ? positions.moveBetween(view.position, to) : undefined,
    );
  }

  async #noteAll() {
    const view = this.session.now?.view;
    if (!view) return;
    /** @type {Check} */
    const { candidates } = await askAbout(this.#askers.help, "check", view);
    await this.#moveTo(view, { digits: view.position.digits, notes: candidates });
  }

  /** Asking again takes the hint on show. */
  async #askHint() {
    const view = this.session.now?.view;
    if (!view) return;
    if (this.#hint?.after) return this.#moveTo(view, this.#hint.after);
    const { position } = view;
    /** @type {Hint} */
    const hint = await askAbout(this.#askers.help, "hint", view);
    const changed = hint.after?.digits.findIndex((digit, cell) => digit !== position.digits[cell]);
    [this.#hint, this.#selected] = [hint, changed ?? -1];
    this.session.forgetFailure();
    this.draw();
  }

  /** @param {Puzzle} puzzle */
  #tell(puzzle) {
    const card = this.part.any("message");
    const [hint, { solved, faulty, broken }] = [this.#hint, this.#check];
    if (hint) {
      const title = html("span", {}, hint.title, html("small", {}, hint.rating ?? ""));
      const views = [
        ["Grid", hint.grid],
        ["Graph", hint.graph ?? ""],
      ];
      // A phone shows one view, and so only the words for that one.
      const reasons = hint.graph
        ? views.map(([view, text]) =>
            html("p", { "data-for": view }, html("b", {}, `${view}: `), text),
          )
        : [hint.grid];
      say(card, hint.mistake ? "bad" : "hint", title, ...reasons);
    } else if (solved) {
      const proper = "No edge joins two vertices of one colour: a proper colouring.";
      say(card, "good", "Solved", puzzle.variant ? "Every rule holds." : proper);
    } else if (broken) {
      say(card, "bad", "Conflict", `A rule does not hold: ${broken}.`);
    } else if (faulty.length) {
      const cells = faulty.slice(0, 8).map((cell) => cellName(puzzle, cell));
      say(card, "bad", "Conflict", `Look at ${cells.join(", ")}${faulty.length > 8 ? "…" : "."}`);
    } else if (puzzle.variant) {
      const rules = `Besides those of Sudoku: ${puzzle.variant.rules.join(", ") || "none"}.`;
      say(card, "plain", "Rules", rules, ...(puzzle.remark ? [explain(puzzle.remark)] : []));
    } else {
      const idea = "Each cell is a vertex and each digit a colour. No edge may join two alike.";
      const how = html("p", { class: "wide" }, "Play in either. Vertices can be dragged.");
      say(card, "plain", "One puzzle, two views", idea, how);
    }
  }

  /**
   * @param {View} view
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

/**
 * @template T
 * @param {Asker} asker
 * @param {"check" | "hint"} what
 * @param {View} view
 * @returns {Promise<T>}
 */
function askAbout(asker, what, { puzzle, position }) {
  const route = `${puzzle.variant ? "variant" : "sudoku"}/${what}`;
  return asker.ask(route, { ...puzzleFields(puzzle), ...position });
}

/**
 * What kind of puzzle it is, and what the engine found of it.
 * @param {Puzzle} puzzle
 */
function headingOf({ givens, solutions, rating, pencilmarks, variant }) {
  const verdicts = {
    one: rating ? `rated ${rating}` : "one solution",
    several: "several solutions",
    none: "no solution",
    unknown: "not solved in time",
  };
  const clues = pencilmarks ? "Pencilmarks" : counted(givens.filter(Boolean).length, "clue");
  return [variant ? "Variant" : clues, verdicts[solutions]];
}
