// What the four games share: the history, the address, the stored games, and failures.
//
// A change is made only once the engine has described the position that it leads to. So the board,
// the history and the address always agree, whatever fails.

import { Refusal, explain, isCancelled } from "./api.js";
import { button, enable, partsOf, say, toast } from "./dom.js";
import { History, childrenOf, lineOf, movesOf } from "./history.js";
import { makeLink, writeLink } from "./link.js";
import { RecordBar, askForGame } from "./record.js";
import { Store } from "./store.js";

/** @import { Opening, Place } from "./history.js" */
/** @import { Fields } from "./link.js" */

/**
 * @template Setup, Move, View
 * @typedef {Required<Opening<Setup, Move>> & {view: View}} Now The game on show.
 */

/**
 * @template Setup, Move, View
 * @typedef {object} Rules What a game gives its session.
 * @property {() => Promise<Opening<Setup, Move>>} first The game for a first visit.
 * @property {(fields: Fields) => Promise<Opening<Setup, Move>>} fromLink
 * @property {(now: Now<Setup, Move, View>) => Fields} toLink
 * @property {(setup: Setup, moves: Move[]) => Promise<View>} view All that drawing needs.
 * @property {(now: Now<Setup, Move, View>) => string} title
 * @property {(move: Move, view: View) => string} moveName
 * @property {() => void} start Sets the engine to work on the position on show.
 * @property {() => void} stop Ends that work, and forgets what it found.
 * @property {() => void} draw
 * @property {(now: Now<Setup, Move, View>) => void} [showChoices] Sets the fields beside the board.
 */

/** @template Setup, Move, View */
export class Session {
  /** @type {Now<Setup, Move, View> | undefined} */
  now;
  /** Whether the player is looking back through a record, so that the engine should not move. */
  isBrowsing = false;
  /** Whether the board shows something other than the game, so that the history should not move. */
  isLocked = false;
  #isOnShow = false;
  /** @type {{cause: string, retry: HTMLButtonElement} | undefined} */
  #failure;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #seeks = 0;
  #saidUnsaved = false;
  #name;
  #part;
  #rules;
  #record;
  /** @type {Store<Setup, Move>} */
  #store;
  /** @type {History<Setup, Move>} */
  #history;

  /**
   * @param {HTMLElement} root The game's section, whose id is its name in links.
   * @param {Rules<Setup, Move, View>} rules
   */
  constructor(root, rules) {
    const part = (this.#part = partsOf(root));
    this.#name = root.id;
    this.#rules = rules;
    this.#store = new Store(root.id);
    this.#history = new History(this.#store.load());
    this.#record = new RecordBar(part.any("record"), {
      step: (by) => this.step(by),
      seek: (moves) => this.seek(moves),
      branch: (at) => this.#browse(({ game }) => ({ game, at })),
    });
    part.button("undo").onclick = () => this.undo();
    part.button("redo").onclick = () => this.redo();
    part.button("games").onclick = () =>
      askForGame(this.#history.games, this.#history.place?.game, (game) =>
        this.attempt(() => this.#inTurn(() => this.#goTo({ game, at: game.left }, true))),
      );
  }

  /**
   * Shows the game that the address names, or else the last one seen.
   * @param {Fields} fields
   */
  enter(fields) {
    this.#isOnShow = true;
    const [link, id] = [location.hash, history.state];
    const open = async () => {
      try {
        if (Object.keys(fields).length) return await this.#open(fields, link, id);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        toast(`That link cannot be opened. ${explain(error)}`);
      }
      await this.#resume();
    };
    return this.attempt(() => this.#inTurn(open));
  }

  leave() {
    this.#isOnShow = false;
    this.#rules.stop();
  }

  /**
   * Starts a game after the one on show, whose options it takes over. Rejects if that fails.
   * @param {Opening<Setup, Move>} opening
   */
  begin(opening) {
    const options = { ...this.now?.options, ...opening.options };
    return this.#inTurn(() => this.#begin({ ...opening, options }, true));
  }

  /**
   * Makes a move. It is chosen only once all earlier changes are made.
   * @param {(now: Now<Setup, Move, View>) => Move | undefined} choose
   */
  play(choose, isReply = false) {
    const play = async () => {
      const move = this.now && choose(this.now);
      if (!this.now || move === undefined) return;
      const view = await this.#rules.view(this.now.setup, [...this.now.played, move]);
      this.#history.play(move, isReply);
      this.#show(view, { isBrowsing: false });
    };
    return this.attempt(() => this.#inTurn(play));
  }

  undo() {
    return this.#browse(() => this.#history.undone);
  }

  redo() {
    return this.#browse(() => this.#history.redone);
  }

  /** @param {number} by How many moves forward, within the game on show. */
  step(by) {
    return this.#browse((place) => placeAfter(place, lineOf(place).played.length + by));
  }

  /**
   * Of the many requests that a slider makes, only the latest is followed.
   * @param {number} moves How many from the start of the game.
   */
  seek(moves) {
    const ticket = ++this.#seeks;
    return this.#browse((place) => (ticket === this.#seeks ? placeAfter(place, moves) : undefined));
  }

  /** @param {Fields} options */
  setOptions(options) {
    if (!this.now) return;
    Object.assign(this.now.options, options);
    this.#publish(false);
  }

  /** Sets the engine to work afresh, after a choice that bears on what it does. */
  restartEngine() {
    this.forgetFailure();
    this.#rules.stop();
    this.#rules.start();
    this.#rules.draw();
  }

  /**
   * Runs an action. If the engine fails, the game's card says so and offers to run it again.
   * @param {() => Promise<unknown>} action
   */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      if (isCancelled(error)) return;
      if (error instanceof Refusal) {
        toast(explain(error));
      } else {
        const retry = button("Try again", () => {
          this.forgetFailure();
          void this.attempt(action);
          this.#redraw();
        });
        this.#failure = { cause: explain(error), retry };
      }
      this.#redraw();
    }
  }

  forgetFailure() {
    this.#failure = undefined;
  }

  /** Puts the last failure on the game's card, and returns whether there is one. */
  tellFailure() {
    if (!this.#failure) return false;
    const { cause, retry } = this.#failure;
    say(this.#part.any("message"), "bad", "That did not work", cause, retry);
    return true;
  }

  /** Also puts back any control that was changed to no effect. */
  #redraw() {
    if (!this.#isOnShow) return;
    if (!this.now) say(this.#part.any("message"), "busy", "Opening…");
    this.#rules.draw();
    this.#drawControls();
    this.tellFailure();
  }

  /**
   * Runs a change after those that were asked for before it.
   * @param {() => Promise<void>} change
   */
  #inTurn(change) {
    const done = this.#queue.then(change);
    this.#queue = done.catch(() => undefined);
    return done;
  }

  /** @param {(from: Place<Setup, Move>) => Place<Setup, Move> | undefined} choose */
  #browse(choose) {
    const browse = async () => {
      const from = this.#history.place;
      const to = from && !this.isLocked && choose(from);
      if (to) await this.#goTo(to);
    };
    return this.attempt(() => this.#inTurn(browse));
  }

  /**
   * @param {Fields} fields
   * @param {string} link
   * @param {unknown} id The game that this entry of the browser's history stood for.
   */
  async #open(fields, link, id) {
    const kept =
      this.#history.lastSeen((game) => game.shown.link === link && (!id || game.id === id)) ??
      this.#history.lastSeen((game) => game.id === id);
    if (kept) return this.#goTo(kept);
    const opening = await this.#rules.fromLink(fields);
    const { setup, played = [], ahead = [] } = opening;
    if (ahead.length) await this.#rules.view(setup, [...played, ...ahead]);
    /** @param {unknown} other */
    const isSame = (other) => JSON.stringify(other) === JSON.stringify(setup);
    const begun = this.#history.lastSeen((game) => game.left > 0 && isSame(game.setup));
    await this.#begin(opening, false);
    if (begun && !played.length) toast("You have played this before. Games has your moves.");
  }

  async #resume() {
    const place = this.#history.place ?? this.#history.lastSeen(() => true);
    try {
      if (place) return await this.#goTo(place);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(`Your last game cannot be opened. ${explain(error)}`);
    }
    await this.#begin(await this.#rules.first(), false);
  }

  /**
   * @param {Opening<Setup, Move>} opening
   * @param {boolean} isNewPage
   */
  async #begin(opening, isNewPage) {
    const view = await this.#rules.view(opening.setup, opening.played ?? []);
    const before = this.#history.place?.game;
    this.#history.begin(opening);
    if (before) this.#store.save(before);
    this.#show(view, { isNewPage, isBrowsing: Boolean(opening.ahead?.length) });
  }

  /** @param {Place<Setup, Move>} place */
  async #goTo(place, isNewPage = false) {
    const { played, ahead } = lineOf(place);
    const view = await this.#rules.view(place.game.setup, movesOf(place.game, played));
    this.#history.goTo(place);
    const isBrowsing = ahead.length > 0 || place.game !== this.#history.games.at(-1);
    this.#show(view, { isNewPage, isBrowsing });
  }

  /**
   * @param {View} view
   * @param {{isNewPage?: boolean, isBrowsing: boolean}} how
   */
  #show(view, { isNewPage = false, isBrowsing }) {
    const { place } = this.#history;
    if (!place) return;
    const [{ game }, line] = [place, lineOf(place)];
    const [played, ahead] = [movesOf(game, line.played), movesOf(game, line.ahead)];
    this.now = { setup: game.setup, options: game.options, played, ahead, view };
    this.isBrowsing = isBrowsing;
    this.#publish(isNewPage);
    if (!this.#isOnShow) return;
    this.restartEngine();
    this.#drawControls();
  }

  /**
   * Writes the game on show to the store and to the address.
   * @param {boolean} isNewPage
   */
  #publish(isNewPage) {
    if (!this.now || !this.#history.place) return;
    const { game, at } = this.#history.place;
    const link = makeLink(this.#name, this.#rules.toLink(this.now));
    game.shown = { at, link, title: this.#rules.title(this.now), time: Date.now() };
    if (!this.#store.save(game) && !this.#saidUnsaved) {
      this.#saidUnsaved = true;
      toast("This browser cannot keep the game. Copy the link before you close the page.");
    }
    if (this.#isOnShow) writeLink(link, game.id, isNewPage);
  }

  #drawControls() {
    const { place, undone, redone } = this.#history;
    enable(this.#part.button("undo"), undone);
    enable(this.#part.button("redo"), redone);
    if (!place || !this.now) return;
    this.#rules.showChoices?.(this.now);
    const [{ game, at }, { played, ahead, view }] = [place, this.now];
    const others = childrenOf(place).filter((step) => step !== game.steps[at].next);
    const branches = movesOf(game, others).map((move, index) => ({
      at: others[index],
      name: this.#rules.moveName(move, view),
      length: 1 + lineOf({ game, at: others[index] }).ahead.length,
    }));
    this.#record.show(played.length, played.length + ahead.length, branches);
  }
}

/**
 * The place after so many moves of the line through `place`.
 * @template Setup, Move
 * @param {Place<Setup, Move>} place
 * @param {number} moves
 */
function placeAfter(place, moves) {
  const { played, ahead } = lineOf(place);
  const line = [0, ...played, ...ahead];
  const at = line[Math.min(Math.max(moves, 0), line.length - 1)];
  return at === place.at ? undefined : { game: place.game, at };
}
