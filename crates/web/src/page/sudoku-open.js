// Ways to get a puzzle, and a position as the fields of a link.

import { Asker } from "./api.js";
import { showDialog } from "./dialogs.js";
import { capital, chosen, find, html, partsOf } from "./dom.js";

/** @import { Puzzle } from "./sudoku-glyph.js" */
/** @typedef {{digits: number[], notes: number[]}} Position The digits include the givens. */

export const FIRST_PUZZLE = { level: "easy" };

export const PASTE = {
  title: "Paste a puzzle",
  help: "A line of digits, a drawn grid, pencilmarks, CSV or JSON, from 4×4 to 25×25.",
  example: "..1........2.3...4...5..6.75..14.....7.....2.....78..98.7..9...4...6.3........5..",
};

const dialog = find(document, "#new-puzzle", HTMLDialogElement);
const part = partsOf(dialog);

/** Lists the engine's levels in the dialog, the first time that it is opened. */
async function listLevels() {
  if (part.any("ratings").childElementCount) return;
  /** @type {{name: string, ratings: string, needs: string}[]} */
  const levels = await new Asker().ask("sudoku/levels", {});
  const rows = levels.map(({ name, ratings, needs }, index) => {
    const radio = html("input", { type: "radio", name: "rating", value: name });
    radio.checked = index === 0;
    const words = [html("b", {}, capital(name)), html("span", {}, needs), html("span", {}, ratings)];
    return html("label", {}, radio, ...words);
  });
  part.any("ratings").replaceChildren(...rows);
}

const byClues = () => chosen(part.any("by")) === "clues";
const refresh = () => {
  part.any("ratings").hidden = byClues();
  part.any("counts").hidden = !byClues();
  part.any("count").textContent = part.input("clues").value;
};
dialog.addEventListener("input", refresh);

/**
 * @param {(wish: object) => Promise<unknown>} make
 * @param {() => void} cancel
 */
export async function askForPuzzle(make, cancel) {
  await listLevels();
  const wish = () =>
    byClues() ? { clues: part.input("clues").valueAsNumber } : { level: chosen(part.any("ratings")) };
  refresh();
  showDialog(dialog, () => make(wish()), cancel);
}

/**
 * A pencilmark puzzle starts with its marks as notes.
 * @param {Puzzle} puzzle
 * @returns {Position}
 */
export function startOf({ givens, allowed, pencilmarks }) {
  const notes = allowed.map((mask, cell) => (pencilmarks && !givens[cell] ? mask : 0));
  return { digits: [...givens], notes };
}

/**
 * `digits` has a symbol for each cell; `notes` has a group of symbols for each.
 * @param {Puzzle} puzzle
 * @param {Position} position
 */
export function toFields({ text, box, symbols, givens }, { digits, notes }) {
  const entered = digits.map((digit, cell) => (digit && !givens[cell] ? symbols[digit - 1] : "."));
  const noted = notes.map((mask) => [...symbols].filter((_, i) => mask & (1 << i)).join(""));
  return {
    puzzle: text,
    box: box[0] === box[1] ? undefined : box.join("x"),
    digits: entered.join("").replace(/\.+$/, ""),
    notes: noted.join(",").replace(/,+$/, ""),
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {URLSearchParams} fields
 * @returns {Position}
 */
export function fromFields(puzzle, fields) {
  const { symbols, givens } = puzzle;
  const [entered, noted] = [fields.get("digits") ?? "", fields.get("notes")?.split(",")];
  /** @param {string} group */
  const mask = (group = "") =>
    [...symbols].reduce((sum, symbol, index) => sum | (Number(group.includes(symbol)) << index), 0);
  const digits = givens.map((given, cell) => given || symbols.indexOf(entered[cell] ?? ".") + 1);
  const notes = startOf(puzzle).notes.map((start, cell) => (noted ? mask(noted[cell]) : start));
  return { digits, notes: notes.map((marks, cell) => (digits[cell] ? 0 : marks)) };
}
