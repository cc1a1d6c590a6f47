// Searches that the page starts by itself: brief at first, and longer if the player asks.

import { Asker, explain, isCancelled } from "./api.js";
import { button, say } from "./dom.js";

const BRIEF_SECONDS = 3;

/** @template T */
export class Thought {
  /** @type {T | undefined} */
  answer;
  #asker = new Asker();
  #question = {};
  /** @type {"idle" | "brief" | "long" | "stopped"} */
  #stage = "idle";
  #failure = "";
  #longer = button("Think longer", () => this.#ask("long"));
  #retry = button("Try again", () => this.#ask("brief"));
  #stop = button("Stop", () => {
    this.#asker.cancel();
    this.#stage = "stopped";
    this.onChange();
  });

  /**
   * @param {string} route
   * @param {() => void} onChange
   */
  constructor(route, onChange) {
    this.route = route;
    this.onChange = onChange;
  }

  get isIdle() {
    return this.#stage === "idle";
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

  /** A button that allows the engine's whole time limit, unless that was tried. */
  offer() {
    return this.#stage === "brief" ? [this.#longer] : [];
  }

  /**
   * Says why there is no answer.
   * @param {HTMLElement} card
   * @param {string} title
   */
  tell(card, title) {
    const stage = this.#stage;
    if (this.#failure) say(card, "bad", title, this.#failure, this.#retry);
    else if (stage === "idle") say(card, "plain", title, "The engine's verdict is hidden.");
    else if (stage === "stopped") say(card, "plain", title, "Stopped.", this.#longer);
    else say(card, "busy", title, "Solving…", ...(stage === "long" ? [this.#stop] : []));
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
