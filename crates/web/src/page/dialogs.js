// Dialogs that stay open, and keep what was typed, until the engine accepts it.

import { explain, isCancelled } from "./api.js";
import { find, partsOf } from "./dom.js";

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => Promise<unknown>} submit
 * @param {() => void} cancel
 */
export function showDialog(dialog, submit, cancel) {
  const part = partsOf(dialog);
  const outcome = part.any("outcome");
  /**
   * @param {"plain" | "busy" | "bad"} tone
   * @param {string} text
   */
  const report = (tone, text) => {
    outcome.dataset.tone = tone;
    outcome.textContent = text;
    part.button("submit").disabled = tone === "busy";
  };
  report("plain", "");
  part.button("cancel").onclick = () => dialog.close();
  let accepted = false;
  dialog.onclose = () => accepted || cancel();
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    report("busy", "Working…");
    try {
      await submit();
      accepted = true;
      dialog.close();
    } catch (error) {
      if (!isCancelled(error)) report("bad", explain(error));
    }
  };
  dialog.showModal();
}

/**
 * @param {{title: string, help: string, example: string}} words
 * @param {(text: string) => Promise<unknown>} open
 * @param {() => void} cancel
 */
export function askForText({ title, help, example }, open, cancel) {
  const dialog = find(document, "#paste", HTMLDialogElement);
  const part = partsOf(dialog);
  part.any("title").textContent = title;
  part.any("help").textContent = help;
  const area = Object.assign(part.area("text"), { value: "", placeholder: example });
  showDialog(dialog, () => open(area.value), cancel);
}
