// What the player has entered: as a position, as moves, and as the fields of a link.

import { Refusal } from "./api.js";
import { KINDS, bit, cellName } from "./sudoku-glyph.js";

/** @import { Fields } from "./link.js" */
/** @import { Puzzle } from "./sudoku-glyph.js" */

/** @typedef {{puzzle: string, box?: string, first?: string}} Setup The fields of a link. */
/** @typedef {{digits: number[], notes: number[]}} Position The digits include the givens. */
/** @typedef {[cell: number, digit: number, notes: number][]} Move The cells that change. */

/**
 * @param {Puzzle} puzzle
 * @returns {Setup}
 */
export function setupOf({ text, box, first }) {
  const oblong = box[0] === box[1] ? undefined : box.join("x");
  return { puzzle: text, box: oblong, first: first ?? undefined };
}

/**
 * A pencilmark puzzle starts with its marks as notes.
 * @param {Puzzle} puzzle
 * @param {Move[]} moves
 * @returns {Position}
 */
export function positionAfter({ givens, allowed, pencilmarks }, moves) {
  const digits = [...givens];
  const notes = allowed.map((mask, cell) => (pencilmarks && !givens[cell] ? mask : 0));
  for (const [cell, digit, marks] of moves.flat()) [digits[cell], notes[cell]] = [digit, marks];
  return { digits, notes };
}

/**
 * The move from one position to another, if they differ.
 * @param {Position} from
 * @param {Position} to
 */
export function moveBetween(from, { digits, notes }) {
  /** @type {Move} */
  const move = digits.flatMap((digit, cell) =>
    digit === from.digits[cell] && notes[cell] === from.notes[cell]
      ? []
      : [[cell, digit, notes[cell]]],
  );
  return move.length ? move : undefined;
}

/**
 * Entering what is there already takes it away. A digit leaves the notes of the cells that see it.
 * @param {Puzzle} puzzle
 * @param {Position} position
 * @param {{cell: number, digit: number, asNote: boolean}} entry The digit 0 erases.
 */
export function moveToEnter(puzzle, position, { cell, digit, asNote }) {
  const { digits, notes } = structuredClone(position);
  digits[cell] = asNote || digits[cell] === digit ? 0 : digit;
  notes[cell] = asNote ? notes[cell] ^ bit(digit) : 0;
  for (const [a, b] of digits[cell] ? KINDS.flatMap((kind) => puzzle.edges[kind]) : []) {
    if (a === cell || b === cell) notes[a + b - cell] &= ~bit(digit);
  }
  return moveBetween(position, { digits, notes });
}

/**
 * @param {Move} move
 * @param {Puzzle} puzzle
 */
export function nameOf(move, puzzle) {
  const placed = move.filter(([, digit]) => digit);
  const [cell, digit] = placed[0] ?? move[0];
  if (placed.length === 1) return `${puzzle.symbols[digit - 1]} in ${cellName(puzzle, cell)}`;
  return move.length === 1 ? cellName(puzzle, cell) : `${move.length} cells`;
}

/**
 * `digits` has a symbol for each cell; `notes` has a group of symbols for each.
 * @param {Puzzle} puzzle
 * @param {Position} position
 */
export function toFields({ symbols, givens }, { digits, notes }) {
  const entered = digits.map((digit, cell) => (digit && !givens[cell] ? symbols[digit - 1] : "."));
  const noted = notes.map((mask) => [...symbols].filter((_, i) => mask & (1 << i)).join(""));
  return {
    digits: entered.join("").replace(/\.+$/, ""),
    notes: noted.join(",").replace(/,+$/, ""),
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {Fields} fields
 * @returns {Position}
 */
export function fromFields(puzzle, fields) {
  const { symbols, givens } = puzzle;
  const [entered, noted] = [fields.digits ?? "", fields.notes?.split(",")];
  const stray = [...entered, ...(fields.notes ?? "")].find((s) => !`${symbols}.,0`.includes(s));
  if (stray) throw new Refusal(`it holds “${stray}”, which is no digit of this puzzle`);
  if (Math.max(entered.length, noted?.length ?? 0) > givens.length) {
    throw new Refusal("it has more entries than the puzzle has cells");
  }
  /** @param {string} group */
  const mask = (group = "") =>
    [...symbols].reduce((sum, symbol, index) => sum | (Number(group.includes(symbol)) << index), 0);
  const digits = givens.map((given, cell) => given || symbols.indexOf(entered[cell] ?? ".") + 1);
  const start = positionAfter(puzzle, []).notes;
  const notes = start.map((marks, cell) => (noted ? mask(noted[cell]) : marks));
  return { digits, notes: notes.map((marks, cell) => (digits[cell] ? 0 : marks)) };
}
