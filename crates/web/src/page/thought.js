// Searches that the page starts by itself: brief at first, and longer if the player asks.

import { Asker, explain, isCancelled } from "./api.js";
import { button, say } from "./dom.js";

const BRIEF_SECONDS = 3;
const MOVE_SECONDS = 2;
/** A reply that came at once would be seen as part of the player's own move. */
const MOVE_PAUSE_MS = 450;

/** @template T */
export class Thought {
  /** @type {T | undefined} */
  answer;
  #asker = new Asker();
  #question = {};
  /** @type {"idle" | "brief" | "long"} */
  #stage = "idle";
  #failure = "";
  #longer = button("Think longer", () => this.#ask("long"));

  /**
   * @param {string} route
   * @param {() => void} onChange
   */
  constructor(route, onChange) {
    this.route = route;
    this.onChange = onChange;
  }

  /** @param {object} question */
  start(question) {
    this.#question = question;
    return this.#ask("brief");
  }

  drop() {
    this.#asker.cancel();
    [this.answer, this.#stage, this.#failure] = [undefined, "idle", ""];
  }

  /** A button that allows the server's whole time limit, unless that was tried. */
  offer() {
    return this.#stage === "brief" ? [this.#longer] : [];
  }

  /**
   * Says why there is no answer.
   * @param {HTMLElement} card
   * @param {string} title
   */
  tell(card, title) {
    if (this.#failure) say(card, "bad", title, this.#failure);
    else if (this.#stage === "idle") say(card, "plain", title, "The engine's verdict is hidden.");
    else say(card, "busy", title, "Solving…");
  }

  /** @param {"brief" | "long"} stage */
  async #ask(stage) {
    [this.answer, this.#stage, this.#failure] = [undefined, stage, ""];
    this.onChange();
    const seconds = stage === "brief" ? BRIEF_SECONDS : undefined;
    try {
      this.answer = await this.#asker.ask(this.route, { ...this.#question, seconds });
    } catch (error) {
      if (isCancelled(error)) return;
      this.#failure = explain(error);
    }
    this.onChange();
  }
}

/**
 * Asks for the engine's move.
 * @template T
 * @param {Asker} asker
 * @param {string} route
 * @param {object} question
 * @returns {Promise<T>}
 */
export function askForMove(asker, route, question) {
  return asker.ask(route, { ...question, seconds: MOVE_SECONDS }, MOVE_PAUSE_MS);
}
