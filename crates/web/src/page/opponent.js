// The engine as a player of Hex, Kayles or Geography.

import { Asker, isCancelled } from "./api.js";

/** @import { Session } from "./session.js" */

const MOVE_SECONDS = 2;
/** A reply that came at once would be seen as part of the player's own move. */
const PAUSE_MS = 450;

/** @template Setup, Move, View */
export class Opponent {
  isMoving = false;
  #asker = new Asker();

  /**
   * @param {Session<Setup, Move, View>} session
   * @param {string} route
   * @param {() => void} onChange
   */
  constructor(session, route, onChange) {
    this.session = session;
    this.route = route;
    this.onChange = onChange;
  }

  /**
   * @param {object} question The position on show.
   * @param {boolean} isReply False when it moves for the player.
   */
  move(question, isReply) {
    const { session } = this;
    const asked = session.now;
    const limited = { ...question, seconds: MOVE_SECONDS };
    return session.attempt(async () => {
      this.isMoving = true;
      this.onChange();
      try {
        /** @type {{move: Move}} */
        const { move } = await this.#asker.ask(this.route, limited, PAUSE_MS);
        this.isMoving = false;
        await session.play((now) => (now === asked ? move : undefined), isReply);
      } catch (error) {
        if (!isCancelled(error)) this.isMoving = false;
        throw error;
      }
    });
  }

  stop() {
    this.#asker.cancel();
    this.isMoving = false;
  }
}
