// The ways to get a puzzle.

import { Asker } from "./api.js";
import { showDialog } from "./dialogs.js";
import { capital, chosen, find, html, partsOf } from "./dom.js";

export const FIRST_PUZZLE = { level: "easy" };

export const PASTE = {
  title: "Paste a puzzle",
  help: "A line of digits, a drawn grid, pencilmarks, CSV or JSON, from 4×4 to 25×25. Or a variant, as an f-puzzles, SudokuPad or ISS link.",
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
    const words = [
      html("b", {}, capital(name)),
      html("span", {}, needs),
      html("span", {}, ratings),
    ];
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
    byClues()
      ? { clues: part.input("clues").valueAsNumber }
      : { level: chosen(part.any("ratings")) };
  refresh();
  showDialog(dialog, () => make(wish()), cancel, "Searching… Cancel or Escape stops it.");
}
