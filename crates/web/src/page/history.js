// The history of one kind of game: a list of games, each of which is a tree of moves.
//
//     game 1   0 - 1 - 2 - 3       A move made after an undo starts a branch, and the old line stays.
//                   \
//                    4 - 5         Undo goes to the parent, and from a root to where the game before
//     game 2   0 - 1 - 2           was left. Redo goes back along the same path.
//
// The games stand in the order of their last change, so Undo can reach every one of them.

/** @import { Fields } from "./link.js" */

/**
 * @template Move
 * @typedef {object} Step
 * @property {Move} [move] The root has none.
 * @property {number} parent
 * @property {number} [next] The child that was visited last.
 * @property {boolean} [isReply] Whether the engine made this move, in answer to the player's.
 */

/**
 * @template Setup, Move
 * @typedef {object} Game
 * @property {string} id
 * @property {Setup} setup
 * @property {Step<Move>[]} steps The first is the root.
 * @property {Fields} options What is chosen for this game, but is not undone.
 * @property {number} left The step at which it was last changed, or left for a new game.
 * @property {number} changed The time of that, in milliseconds.
 * @property {{at: number, link: string, title: string, time: number}} shown When it was last seen.
 */

/**
 * @template Setup, Move
 * @typedef {{game: Game<Setup, Move>, at: number}} Place
 */

/**
 * @template Setup, Move
 * @typedef {object} Opening A game as it comes from a link, a paste or a button.
 * @property {Setup} setup
 * @property {Move[]} [played]
 * @property {Move[]} [ahead] Moves that follow those played, and that Redo makes.
 * @property {Fields} [options]
 */

/**
 * The steps that lead to a place, and those that Redo would take from there.
 * @param {Place<unknown, unknown>} place
 */
export function lineOf({ game: { steps }, at }) {
  const [played, ahead] = /** @type {number[][]} */ ([[], []]);
  for (let step = at; step > 0; step = steps[step].parent) played.unshift(step);
  for (let step = steps[at].next; step; step = steps[step].next) ahead.push(step);
  return { played, ahead };
}

/**
 * @template Move
 * @param {Game<unknown, Move>} game
 * @param {number[]} steps
 */
export function movesOf(game, steps) {
  return steps.map((step) => /** @type {Move} */ (game.steps[step].move));
}

/**
 * The steps that have been taken from a place.
 * @param {Place<unknown, unknown>} place
 */
export function childrenOf({ game, at }) {
  return game.steps.flatMap(({ parent }, step) => (parent === at ? [step] : []));
}

export function freshId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @template Setup, Move */
export class History {
  /** @type {Place<Setup, Move> | undefined} */
  place;

  /** @param {Game<Setup, Move>[]} games */
  constructor(games) {
    this.games = games.toSorted((a, b) => a.changed - b.changed);
  }

  /**
   * Where Undo leads. It takes back the engine's reply along with the player's move.
   * @returns {Place<Setup, Move> | undefined}
   */
  get undone() {
    if (!this.place) return undefined;
    const { game, at } = this.place;
    const { parent, isReply } = game.steps[at];
    if (at > 0) return { game, at: isReply && parent > 0 ? game.steps[parent].parent : parent };
    const earlier = this.games[this.games.indexOf(game) - 1];
    return earlier && { game: earlier, at: earlier.left };
  }

  /** @returns {Place<Setup, Move> | undefined} */
  get redone() {
    if (!this.place) return undefined;
    const { game, at } = this.place;
    const later = this.games[this.games.indexOf(game) + 1];
    if (later && at === game.left) return { game: later, at: 0 };
    const [next, after] = lineOf(this.place).ahead;
    if (!next) return undefined;
    const takesBoth = game.steps[after]?.isReply && !(later && next === game.left);
    return { game, at: takesBoth ? after : next };
  }

  /**
   * Where the most recently seen of the games that pass the test was last seen.
   * @param {(game: Game<Setup, Move>) => boolean} test
   * @returns {Place<Setup, Move> | undefined}
   */
  lastSeen(test) {
    const [game] = this.games.filter(test).sort((a, b) => b.shown.time - a.shown.time);
    return game && { game, at: game.shown.at };
  }

  /** @param {Place<Setup, Move>} place */
  goTo(place) {
    const { steps } = place.game;
    for (const step of lineOf(place).played) steps[steps[step].parent].next = step;
    this.place = place;
  }

  /**
   * A move that was made here before leads into its old line.
   * @param {Move} move
   * @param {boolean} isReply
   */
  play(move, isReply) {
    if (!this.place) return;
    const { game, at } = this.place;
    /** @param {number} step */
    const isSame = (step) => JSON.stringify(game.steps[step].move) === JSON.stringify(move);
    const step = childrenOf(this.place).find(isSame) ?? game.steps.push({ move, parent: at }) - 1;
    game.steps[step].isReply = isReply || undefined;
    this.goTo({ game, at: step });
    this.#markChanged();
  }

  /** @param {Opening<Setup, Move>} opening */
  begin({ setup, played = [], ahead = [], options = {} }) {
    this.#markChanged();
    const moves = [...played, ...ahead];
    const steps = [undefined, ...moves].map((move, step) => ({
      move,
      parent: step - 1,
      next: step < moves.length ? step + 1 : undefined,
    }));
    const shown = { at: played.length, link: "", title: "", time: 0 };
    const game = { id: freshId(), setup, steps, options, left: 0, changed: 0, shown };
    this.place = { game, at: played.length };
    this.#markChanged();
  }

  /** Moves the game on show to the end of the list. */
  #markChanged() {
    if (!this.place) return;
    const { game, at } = this.place;
    game.left = at;
    game.changed = Math.max(Date.now(), (this.games.at(-1)?.changed ?? 0) + 1);
    this.games = [...this.games.filter((other) => other !== game), game];
  }
}
