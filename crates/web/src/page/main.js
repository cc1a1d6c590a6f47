// Shows the game that the address names, and hands it the keys.

import { explain, isCancelled } from "./api.js";
import { isAdjusting, isTyped, setUpControls } from "./controls.js";
import { capital, find, focusBoard, toast } from "./dom.js";
import { GraphGame } from "./games.js";
import { Hex } from "./hex.js";
import { readLink } from "./link.js";
import { Sudoku } from "./sudoku.js";

/** @param {string} name */
const section = (name) => find(document, `#${name}`, HTMLElement);

/** @type {Record<string, Sudoku | Hex | GraphGame>} */
const games = {
  sudoku: new Sudoku(section("sudoku")),
  hex: new Hex(section("hex")),
  kayles: new GraphGame(section("kayles"), "kayles"),
  geography: new GraphGame(section("geography"), "geography"),
};
let current = games.sudoku;

function follow() {
  const { game, fields } = readLink();
  const name = Object.hasOwn(games, game) ? game : "sudoku";
  if (game && game !== name) toast("That link cannot be opened. It names no game of this page.");
  for (const dialog of document.querySelectorAll("dialog[open]")) {
    find(dialog, '[data-part="cancel"]', HTMLButtonElement).click();
  }
  current.session.leave();
  current = games[name];
  document.title = `${capital(name)} · Ludograph`;
  for (const other of Object.keys(games)) {
    section(other).hidden = other !== name;
    find(document, `nav [href="#${other}"]`, HTMLElement).ariaCurrent = String(other === name);
  }
  void current.session.enter(game === name ? fields : {});
}

/**
 * Whether the key was used.
 * @param {KeyboardEvent} event
 */
function press(event) {
  const { session } = current;
  const key = event.key.toLowerCase();
  // Many keyboards type the brackets with AltGr, which some systems report as Ctrl and Alt.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isShortcut && key === "z") void (event.shiftKey ? session.redo() : session.undo());
  else if (isShortcut && key === "y") void session.redo();
  else if (isShortcut) return false;
  else if (key === "[" || key === "]") void session.step(key === "[" ? -1 : 1);
  else if (event.altKey || isAdjusting(event) || !current.key(event)) return false;
  else focusBoard();
  return true;
}

setUpControls();

document.addEventListener("keydown", (event) => {
  if (!isTyped(event) && press(event)) event.preventDefault();
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (!text || isTyped(event)) return;
  event.preventDefault();
  void current.paste(text);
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
follow();
