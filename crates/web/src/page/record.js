// The controls that step through a game's record, and the list of earlier games.

import { button, counted, enable, find, html, partsOf, refill, set } from "./dom.js";
import { lineOf } from "./history.js";

/** @import { Game } from "./history.js" */

/** @typedef {{at: number, name: string, length: number}} Branch Another line that begins here. */

export class RecordBar {
  #part;
  #branch;

  /**
   * @param {HTMLElement} root
   * @param {Record<"step" | "seek" | "branch", (to: number) => unknown>} actions
   */
  constructor(root, { step, seek, branch }) {
    root.append(find(document, "#record", HTMLTemplateElement).content.cloneNode(true));
    const part = (this.#part = partsOf(root));
    this.#branch = branch;
    part.button("to-start").onclick = () => seek(0);
    part.button("previous").onclick = () => step(-1);
    part.button("next").onclick = () => step(1);
    part.button("to-end").onclick = () => seek(Infinity);
    part.input("ply").oninput = () => seek(part.input("ply").valueAsNumber);
  }

  /**
   * @param {number} played
   * @param {number} length
   * @param {Branch[]} branches
   */
  show(played, length, branches) {
    const part = this.#part;
    for (const name of ["to-start", "previous"]) enable(part.button(name), played > 0);
    for (const name of ["next", "to-end"]) enable(part.button(name), played < length);
    Object.assign(part.input("ply"), { max: length, value: played });
    part.any("count").textContent = `${played} / ${length}`;
    const buttons = branches.map(({ at, name, length }) =>
      button(`${name} (${counted(length, "move")})`, () => this.#branch(at)),
    );
    refill(part.any("branches"), ...(buttons.length ? ["Also played here:", ...buttons] : []));
  }
}

/**
 * @template Setup, Move
 * @param {Game<Setup, Move>[]} games
 * @param {Game<Setup, Move> | undefined} current
 * @param {(game: Game<Setup, Move>) => unknown} open
 */
export function askForGame(games, current, open) {
  const dialog = find(document, "#games", HTMLDialogElement);
  const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const rows = games.toReversed().map((game) => {
    const { played, ahead } = lineOf({ game, at: game.left });
    const row = button("", () => {
      dialog.close();
      open(game);
    });
    row.append(
      html("b", {}, game.shown.title),
      html("span", {}, counted(played.length + ahead.length, "move")),
      html("span", {}, clock.format(game.changed)),
    );
    return set(row, { "aria-current": String(game === current) });
  });
  partsOf(dialog)
    .any("list")
    .replaceChildren(...rows);
  dialog.showModal();
}
