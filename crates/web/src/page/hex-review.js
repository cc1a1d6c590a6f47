// The review of a game of Hex: the moves that threw the win away.

import { button, capital, counted, say } from "./dom.js";
import { Thought } from "./thought.js";

/** @typedef {{number: number, player: string, better: string}} Blunder */
/** @typedef {{blunders: Blunder[], unjudged: number}} Findings */

export class Review {
  /** @type {Thought<Findings>} */
  #thought = new Thought("hex/review", () => this.#draw());
  /** The game's first position, and its whole line of moves. */
  #game = { moves: /** @type {string[]} */ ([]) };

  /**
   * @param {HTMLElement} card
   * @param {(moves: number) => unknown} seek Shows the position after so many moves.
   */
  constructor(card, seek) {
    this.card = card;
    this.seek = seek;
  }

  /**
   * The review stays while the player steps through the game, and goes when the game changes.
   * @param {{moves: string[]}} game
   */
  follow(game) {
    if (JSON.stringify(game) === JSON.stringify(this.#game)) return;
    this.#game = game;
    this.#thought.drop();
    this.card.replaceChildren();
  }

  start() {
    void this.#thought.start(this.#game);
    this.card.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const findings = this.#thought.answer;
    if (!findings) return this.#thought.tell(this.card, "Review");
    const { blunders, unjudged } = findings;
    const rows = blunders.map(({ number, player, better }) => {
      const played = `${number}. ${capital(player)} ${this.#game.moves[number - 1]}`;
      return button(`${played}, where ${better} wins`, () => this.seek(number - 1));
    });
    const found = rows.length ? counted(rows.length, "move") : "No move";
    const words = [
      unjudged < this.#game.moves.length && `${found} threw the win away.`,
      unjudged && `Time ran out before ${unjudged > 1 ? `moves 1 to ${unjudged}` : "move 1"}.`,
    ];
    const more = unjudged ? this.#thought.offer() : [];
    say(this.card, "plain", "Review", words.filter(Boolean).join(" "), ...rows, ...more);
  }
}
