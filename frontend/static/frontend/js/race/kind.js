// What the race page asks wherever kinds of race differ. Each module in modes/ overrides a few.

import { playersOf } from "../live/race-state.js";

/** @import { PageData } from "../lib/dom.js" */
/** @import { ShownResult } from "../lib/standings.js" */
/** @import { Board, Caveat, Player, Race } from "../lib/types.js" */
/** @import { ShownPlayer } from "../live/race-state.js" */

/** A standard race, made by a host and joined by link. */
export class Kind {
  noun = "race"; // what a removed player is out of
  hasHost = true;
  hostMayStepDown = true;
  invitesByLink = true;
  removalIsFinal = false;
  keptSeatsAreFor = "invited players";
  leavingQuestion = ""; // asked of every player, if leaving costs more than this race
  restartQuestion = "Take back every move? The clock keeps running.";
  offersRematch = true;
  resultMayChange = false;
  #lifetime = new AbortController();
  signal = this.#lifetime.signal; // for timers and sockets that should end with the page

  /**
   * @param {PageData} page
   * @param {() => void} redraw  For when an answer of this kind's has changed by itself.
   */
  constructor(page, redraw) {
    this.page = page;
    this.redraw = redraw;
  }

  close() {
    this.#lifetime.abort();
  }

  /** Resolves once the result can be shown. */
  async load() {}

  /**
   * The page is about to show this state of the race.
   * @param {Race} _race
   * @param {Race | null} _before
   */
  onRace(_race, _before) {}

  /** The viewer has a seat in the lobby, and is seeing it for the first time. */
  onArrival() {}

  /**
   * Called many times a second until the race ends. True if `players` has changed with the time.
   * @param {Race} _race
   * @param {number} _now  By the server's clock.
   */
  onTick(_race, _now) {
    return false;
  }

  /**
   * The race has finished or been cancelled.
   * @param {Race} _race
   * @param {Player | undefined} _seat  The viewer's.
   */
  onEnd(_race, _seat) {}

  /**
   * The lobby's heading for a viewer with a seat, or nothing for the usual one.
   * @param {Race} _race
   * @param {Player} _seat
   */
  lobbyTitle(_race, _seat) {
    return "";
  }

  /**
   * Whether the lobby says "rated" or "not rated".
   * @param {Race} race
   */
  mentionsRating(race) {
    return race.rated;
  }

  /** @param {Race} _race */
  hostMayStart(_race) {
    return true;
  }

  /**
   * Whether the host can finish it while people are still playing.
   * @param {Race} _race
   */
  hostMayEnd(_race) {
    return false;
  }

  /**
   * Nothing if there are hints.
   * @param {Race} race
   * @returns {string}
   */
  whyNoHints(race) {
    return race.seats > 1 ? NO_HINTS_IN_A_RACE : "";
  }

  /**
   * Words for above the board: `urgent` comes before all but a removal, and `idle` after all else.
   * @param {Race} _race
   * @param {Board} _board  As it is shown.
   * @returns {{urgent?: string, idle?: string}}
   */
  prompts(_race, _board) {
    return {};
  }

  /**
   * Everyone who has a progress bar.
   * @param {Race} race
   * @param {number} _elapsed  Since the start, in ms.
   * @returns {ShownPlayer[]}
   */
  players(race, _elapsed) {
    return playersOf(race);
  }

  /** @param {Race} race */
  replayPath(race) {
    return `/races/${race.id}/replay`;
  }

  /**
   * What the result page shows. A `headline` stands in for a win or a loss, and a `summary` for the winner's feat.
   * @param {Race} race
   * @returns {{results: ShownResult[], caveats: Caveat[], headline?: string, summary?: string}}
   */
  outcome(race) {
    return { results: playersOf(race), caveats: race.caveats };
  }
}

export const NO_HINTS_IN_A_RACE = "A race has no hints. “Play solo” on the home page does.";
