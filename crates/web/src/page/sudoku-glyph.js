// A cell's digit or notes, drawn alike in the grid and in the graph.

import { classes, set, svg } from "./dom.js";
import { onCircle, range } from "./layouts.js";

/** @import { Edge } from "./layouts.js" */

/**
 * @typedef {object} Puzzle As the engine describes it. A mask has a bit for each digit.
 * @property {string} text
 * @property {[rows: number, columns: number]} box
 * @property {string} symbols One for each digit.
 * @property {string | null} first The lowest symbol, unless it is 1.
 * @property {number[]} givens 0 for a blank.
 * @property {number[]} allowed A mask for each cell.
 * @property {boolean} pencilmarks Whether the puzzle itself restricts some blanks.
 * @property {Clues | null} variant
 * @property {{kind: Kind | "region", cells: number[]}[]} houses
 * @property {Record<Kind, Edge[]>} edges
 * @property {"none" | "one" | "several" | "unknown"} solutions
 * @property {string | null} rating
 * @property {string} remark What the reader assumed or left out, if anything.
 */

/**
 * @typedef {object} Clues What a variant adds to a puzzle.
 * @property {string[]} rules
 * @property {["polyline" | "polygon" | "circle" | "text", Record<string, string>, string][]} shapes
 * @property {number} margin The room that the shapes need around the grid, in cells.
 */

/** @typedef {"box" | "row" | "column"} Kind */

/**
 * @typedef {object} Look What both views show of one cell.
 * @property {number} digit
 * @property {boolean} given
 * @property {boolean} proposed Whether the digit is only a hint's.
 * @property {number} notes
 * @property {number} struck The notes that a hint removes.
 * @property {number} stressed The notes that a hint rests on.
 * @property {boolean} conflict
 * @property {boolean} hinted
 */

/**
 * @typedef {object} Scene
 * @property {Look[]} looks
 * @property {number} selected -1 for none.
 * @property {number[]} houses Those to light up.
 * @property {Edge[]} edges Likewise.
 * @property {boolean} hinting
 * @property {Edge[]} conflicts
 * @property {Edge[]} chain
 */

/** @type {Kind[]} */
export const KINDS = ["box", "row", "column"];
/** The side of a cell, in the units of a glyph. */
export const CELL = 60;
export const DISC = 22;
/** Beyond this many digits the colours repeat, each time on another shape. */
const COLOURS = 9;

/** @param {number} digit */
export function bit(digit) {
  return 1 << (digit - 1);
}

/** @param {number} digit */
export function colour(digit) {
  return `d${((digit - 1) % COLOURS) + 1}`;
}

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function cellName({ symbols: { length } }, cell) {
  return `r${Math.floor(cell / length) + 1}c${(cell % length) + 1}`;
}

export class Glyph {
  node = svg("g");
  label = "";
  #drawn = "";

  /**
   * @param {Puzzle} puzzle
   * @param {number} cell
   * @param {boolean} packed Whether notes close ranks to fit the disc, or each has its own place.
   */
  constructor(puzzle, cell, packed) {
    this.symbols = puzzle.symbols;
    this.name = cellName(puzzle, cell);
    this.packed = packed;
  }

  /** @param {Look} look */
  show(look) {
    const drawn = Object.values(look).join();
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const { digit, given, proposed, conflict, notes } = look;
    const symbol = this.symbols[digit - 1];
    const noted = digit ? [] : range(this.symbols.length).filter((index) => notes & (1 << index));
    const kind = classes({
      glyph: true,
      [colour(digit)]: digit,
      blank: !digit,
      given,
      proposed,
      conflict,
    });
    set(this.node, { class: kind }).replaceChildren(
      disc(digit),
      ...(digit ? [svg("text", { class: "digit" }, symbol)] : []),
      ...noted.map((index, rank) =>
        this.#note(index, look, this.packed ? [rank, noted.length] : [index, this.symbols.length]),
      ),
      ...(conflict ? [warning()] : []),
    );
    const blank = noted.length ? `notes ${noted.map((i) => this.symbols[i]).join(" ")}` : "blank";
    const words = [
      this.name,
      symbol ?? blank,
      given && "given",
      proposed && "proposed",
      conflict && "conflict",
    ];
    this.label = words.filter(Boolean).join(", ");
  }

  /**
   * @param {number} index
   * @param {Look} look
   * @param {[slot: number, slots: number]} place
   */
  #note(index, { struck, stressed }, [slot, slots]) {
    const across = Math.ceil(Math.sqrt(slots));
    const row = Math.floor(slot / across);
    const inRow = this.packed ? Math.min(across, slots - row * across) : across;
    const step = Math.min(20, (this.packed ? 1.6 * DISC : CELL - 6) / across);
    const x = step * ((slot % across) - (inRow - 1) / 2);
    const y = step * (row - (Math.ceil(slots / across) - 1) / 2);
    const mask = 1 << index;
    const kind = classes({ note: true, struck: struck & mask, stressed: stressed & mask });
    return svg(
      "g",
      { class: kind, transform: `translate(${x} ${y}) scale(${step / 18})` },
      ...((struck | stressed) & mask ? [svg("circle", { r: 9 })] : []),
      svg("text", {}, this.symbols[index]),
      ...(struck & mask ? [svg("path", { d: "M-6.5 6.5l13-13" })] : []),
    );
  }
}

/**
 * A circle, then a square, then a hexagon.
 * @param {number} digit
 */
function disc(digit) {
  if (digit <= COLOURS) return svg("circle", { class: "disc", r: DISC });
  const corners =
    digit <= 2 * COLOURS
      ? range(4).map((corner) => onCircle((corner + 0.5) / 4, 1.18 * DISC))
      : range(6).map((corner) => onCircle(corner / 6, 1.08 * DISC));
  return svg("polygon", { class: "disc", points: corners.join(" ") });
}

/** A conflict has a sign of its own, as its red may look like a digit's colour. */
function warning() {
  const place = { class: "warning", transform: "translate(18 -18)" };
  return svg("g", place, svg("circle", { r: 9 }), svg("text", {}, "!"));
}
