// How every control behaves, so that the keyboard stays where the user is.

import { choose, focusBoard } from "./dom.js";

/**
 * Whether a key or a paste belongs to a dialog or a field, and not to the board. A list has no use
 * for a shortcut, and Undo should take back what was just chosen from it.
 * @param {Event} event
 */
export function isTyped(event) {
  const isPlainKey = event instanceof KeyboardEvent && !event.ctrlKey && !event.metaKey;
  const fields = isPlainKey ? "select, input:not([type])" : "input:not([type])";
  const inField = event.target instanceof Element && event.target.matches(fields);
  return inField || document.querySelector("dialog[open]") !== null;
}

/**
 * Whether this is an arrow key on a slider or a radio button, which have a use for it.
 * @param {KeyboardEvent} event
 */
export function isAdjusting({ key, target }) {
  const isControl = target instanceof Element && target.matches("[type=range], [type=radio]");
  return isControl && key.startsWith("Arrow");
}

export function setUpControls() {
  document.addEventListener("click", onClick, { capture: true });

  // After the pointer has chosen from a list, an arrow key is meant for the board.
  let byPointer = false;
  document.addEventListener("pointerdown", () => (byPointer = true), { capture: true });
  document.addEventListener("keydown", () => (byPointer = false), { capture: true });
  document.addEventListener("change", ({ target }) => {
    if (byPointer && target instanceof HTMLSelectElement) focusBoard();
  });
}

/**
 * Stops the click of a button that `enable` has turned off. The switches beside a board are
 * buttons too, as radio buttons would take the arrow keys.
 * @param {MouseEvent} event
 */
function onClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (button?.ariaDisabled === "true") {
    event.preventDefault();
    event.stopPropagation();
  } else if (button?.parentElement?.matches(".switch")) {
    choose(button.parentElement, button.value);
    button.parentElement.dispatchEvent(new Event("change"));
  }
}
