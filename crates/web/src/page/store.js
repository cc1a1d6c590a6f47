// Keeps games in the browser. Each has a key of its own, so that tabs do not overwrite each other.

import { freshId } from "./history.js";

/** @import { Game } from "./history.js" */

/** Of each kind. Beyond this many, those changed longest ago are dropped. */
const MAX_GAMES = 200;

/** @template Setup, Move */
export class Store {
  #prefix;
  /** The time of change that each stored game had when this tab last read or wrote it. */
  #known = /** @type {Map<string, number>} */ (new Map());

  /** @param {string} kind */
  constructor(kind) {
    this.#prefix = `ludograph.1.${kind}.`;
  }

  load() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      const games = keys.flatMap((key) => this.#read(key) ?? []);
      games.sort((a, b) => b.changed - a.changed);
      for (const { id } of games.splice(MAX_GAMES)) localStorage.removeItem(this.#prefix + id);
      for (const { id, changed } of games) this.#known.set(id, changed);
      return games;
    } catch {
      // The browser may be set to refuse storage, which `save` reports.
      return [];
    }
  }

  /**
   * Whether the game could be kept. If another tab has played on in it, both versions are kept.
   * @param {Game<Setup, Move>} game
   */
  save(game) {
    try {
      const stored = this.#read(this.#prefix + game.id);
      if (stored && stored.changed !== this.#known.get(game.id)) game.id = freshId();
      localStorage.setItem(this.#prefix + game.id, JSON.stringify(game));
      this.#known.set(game.id, game.changed);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * A damaged entry counts as none.
   * @param {string} key
   */
  #read(key) {
    try {
      /** @type {Game<Setup, Move>} */
      const game = JSON.parse(localStorage.getItem(key) ?? "");
      const { setup, options, steps, left, shown } = game;
      const isTree = steps.every(
        ({ parent, next }, step) => parent < step && (!next || steps[next].parent === step),
      );
      return setup && options && isTree && steps[left] && steps[shown.at] ? game : undefined;
    } catch {
      return undefined;
    }
  }
}
