// Shows the game that the address names, and hands it the keys.

import { explain, isCancelled } from "./api.js";
import { capital, find, toast } from "./dom.js";
import { GraphGame } from "./games.js";
import { Hex } from "./hex.js";
import { readLink } from "./link.js";
import { Sudoku } from "./sudoku.js";

/**
 * @typedef {object} Game
 * @property {(fields: URLSearchParams) => Promise<void>} open Restores a link; none starts afresh.
 * @property {() => Promise<void>} resume Goes on from where it was left.
 * @property {() => void} leave Stops whatever is running.
 * @property {() => unknown} undo
 * @property {() => unknown} [redo]
 * @property {(text: string) => Promise<void>} paste
 * @property {(event: KeyboardEvent) => boolean} [key] Whether the key was used.
 */

/** @param {string} name */
const section = (name) => find(document, `#${name}`, HTMLElement);

/** @type {Record<string, Game>} */
const games = {
  sudoku: new Sudoku(section("sudoku")),
  hex: new Hex(section("hex")),
  kayles: new GraphGame(section("kayles"), "kayles"),
  geography: new GraphGame(section("geography"), "geography"),
};
let current = games.sudoku;

async function follow() {
  const { game, fields } = readLink();
  const name = Object.hasOwn(games, game) ? game : "sudoku";
  current.leave();
  current = games[name];
  document.title = `${capital(name)} · Ludograph`;
  for (const other of Object.keys(games)) {
    section(other).hidden = other !== name;
    find(document, `nav [href="#${other}"]`, HTMLElement).ariaCurrent = String(other === name);
  }
  if (!fields.toString()) return current.resume();
  try {
    await current.open(fields);
  } catch (error) {
    if (isCancelled(error)) return;
    toast(`That link cannot be opened. ${explain(error)}`);
    await current.resume();
  }
}

/**
 * Whether a key or a paste belongs to a form control.
 * @param {Event} event
 */
function isTyped({ target }) {
  const fields = "dialog, select, input:not([type=radio], [type=checkbox], [type=range])";
  return target instanceof Element && target.closest(fields) !== null;
}

document.addEventListener("keydown", (event) => {
  if (isTyped(event) || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    const key = event.key.toLowerCase();
    if (key === "z" && !event.shiftKey) current.undo();
    else if (key === "z" || key === "y") current.redo?.();
    else return;
  } else if (!current.key?.(event)) {
    return;
  }
  event.preventDefault();
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (text && !isTyped(event)) void current.paste(text);
});

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      toast("Link copied.");
    } catch {
      toast("Copy the link from the address bar: it always holds the position.");
    }
  });
}

// Whatever fails without a place of its own to say so is said here.
window.addEventListener("unhandledrejection", (event) => {
  if (isCancelled(event.reason)) event.preventDefault();
  else toast(explain(event.reason));
});
window.addEventListener("hashchange", follow);
void follow();
