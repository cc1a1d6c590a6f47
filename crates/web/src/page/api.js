// Asking the engine. The routes are private to this page: see crates/play.

import { capital } from "./dom.js";

/** One kind of question, of which only the latest is wanted. Dropping one ends its search. */
export class Asker {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /**
   * Rejects with an `AbortError` if it is cancelled or another question follows.
   * @template T
   * @param {string} route
   * @param {object} question
   * @param {number} soonest Milliseconds before which the answer is held back.
   * @returns {Promise<T>}
   */
  async ask(route, question, soonest = 0) {
    this.cancel();
    const pause = soonest && new Promise((resolve) => setTimeout(resolve, soonest));
    const { signal } = this.#controller;
    const headers = { "Content-Type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify(question), signal };
    const response = await fetch(`api/${route}`, request).catch(() => {
      signal.throwIfAborted();
      throw new Error("the engine does not answer; is “ludograph serve” still running?");
    });
    const answer = await response.json();
    await pause;
    signal.throwIfAborted();
    if (!response.ok) throw new Error(answer.error);
    return answer;
  }
}

/** @param {unknown} error */
export function isCancelled(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * An error as a sentence.
 * @param {unknown} error
 */
export function explain(error) {
  const text = capital(error instanceof Error ? error.message : String(error));
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
