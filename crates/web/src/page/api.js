// Asking the engine. The routes are private to this page: see crates/play.

import { capital } from "./dom.js";
import { send } from "./transport.js";

/** What was asked is wrong. Any other error is a failure, after which it is worth asking again. */
export class Refusal extends Error {}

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
    const { refused, text } = await send(route, JSON.stringify(question), signal).catch((error) => {
      signal.throwIfAborted();
      throw error;
    });
    await pause;
    signal.throwIfAborted();
    if (refused) throw new Refusal(text);
    return JSON.parse(text);
  }
}

/** @param {unknown} error */
export function isCancelled(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * An error or a remark as a sentence.
 * @param {unknown} error
 */
export function explain(error) {
  const text = capital(error instanceof Error ? error.message : String(error));
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
