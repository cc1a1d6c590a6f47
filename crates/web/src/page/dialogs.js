// Dialogs that stay open, and keep what was typed, until the engine accepts it.

import { Refusal, explain, isCancelled } from "./api.js";
import { choose, chosen, enable, find, partsOf } from "./dom.js";
import { linkIn } from "./link.js";

/**
 * @param {HTMLDialogElement} dialog
 * @param {"plain" | "busy" | "bad"} tone
 * @param {string} text
 */
function report(dialog, tone, text) {
  const part = partsOf(dialog);
  part.any("outcome").dataset.tone = tone;
  part.any("outcome").textContent = text;
  enable(part.button("submit"), tone !== "busy");
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => Promise<unknown>} submit
 * @param {() => void} cancel
 */
export function showDialog(dialog, submit, cancel, busy = "Working…") {
  const part = partsOf(dialog);
  report(dialog, "plain", "");
  // The `close` event comes late, and could stop what the dialog's next opening has started.
  dialog.oncancel = part.button("cancel").onclick = () => {
    cancel();
    dialog.close();
  };
  dialog.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) part.button("submit").click();
  };
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    report(dialog, "busy", busy);
    try {
      await submit();
      dialog.close();
    } catch (error) {
      if (!isCancelled(error)) report(dialog, "bad", explain(error));
    }
  };
  dialog.showModal();
}

/**
 * @typedef {object} PasteForm
 * @property {string} title
 * @property {string} help
 * @property {string} example
 * @property {boolean} [hasReadings] Whether the text may be a graph or a list of names.
 */

/**
 * Opens a text. The dialog is shown if there is none yet, or if it cannot be opened as it is.
 * @param {PasteForm} form
 * @param {string | undefined} text
 * @param {(text: string, reading: string) => Promise<unknown>} read
 * @param {() => void} cancel
 */
export async function openText({ title, help, example, hasReadings }, text, read, cancel) {
  /** @type {(text: string, reading: string) => Promise<void>} */
  const open = async (text, reading) => {
    if (!text.trim()) throw new Refusal("there is nothing to open; paste or type it in the box");
    const link = linkIn(text);
    if (link) location.hash = link;
    else await read(text, reading);
  };
  let cause = "";
  try {
    if (text !== undefined) return void (await open(text, "either"));
  } catch (error) {
    if (isCancelled(error)) return;
    cause = explain(error);
  }
  const dialog = find(document, "#paste", HTMLDialogElement);
  const part = partsOf(dialog);
  part.any("title").textContent = title;
  part.any("help").textContent = help;
  part.any("reading").hidden = !hasReadings;
  choose(part.any("reading"), "either");
  const area = Object.assign(part.area("text"), { value: text ?? "", placeholder: example });
  showDialog(dialog, () => open(area.value, chosen(part.any("reading"))), cancel);
  if (cause) report(dialog, "bad", cause);
}
