// The hooks through which kinds of race customize the race page. Each module in modes/ overrides a few.

import { gettext, ngettext } from "../lib/i18n.js";
import { playersOf } from "../live/race-state.js";

/** @import { PageData } from "../lib/dom.js" */
/** @import { ShownResult } from "../lib/standings.js" */
/** @import { Board, Caveat, Player, Race } from "../lib/types.js" */
/** @import { ShownPlayer } from "../live/race-state.js" */

/** A standard race, made by a host and joined by link. */
export class Kind {
  removalNews = gettext("The host has removed you from this race.");
  removalQuestion = gettext("Take %(name)s out of this race?");
  hasHost = true;
  hostMayStepDown = true;
  invitesByLink = true;
  removalIsFinal = false;
  leavingQuestion = ""; // a confirmation for any player who leaves, if leaving costs more than this race
  restartQuestion = gettext("Take back every move? The clock keeps running.");
  offersRematch = true;
  isTimed = true;
  leadsToAnotherRace = false; // if so, a player who is alone in it is offered no other game, and is not kept at a win
  resultMayChange = false;
  #lifetime = new AbortController();
  signal = this.#lifetime.signal; // aborted when the page closes, to end timers and sockets

  /**
   * @param {PageData} page
   * @param {() => void} redraw  Call it when a hook's return value has changed without a message from the race's
   *   socket.
   */
  constructor(page, redraw) {
    this.page = page;
    this.redraw = redraw;
  }

  close() {
    this.#lifetime.abort();
  }

  /** Fetch or set up whatever this kind needs. The result is not shown until this resolves. */
  async load() {}

  /**
   * Called before the page shows a new state of the race.
   * @param {Race} _race
   * @param {Race | null} _before
   */
  onRace(_race, _before) {}

  /** Called when the viewer first sees the lobby with a seat in it. */
  onArrival() {}

  /**
   * Called many times a second until the race ends. Return true if the value of `players` has changed with the time.
   * @param {Race} _race
   * @param {number} _now  By the server's clock.
   */
  onTick(_race, _now) {
    return false;
  }

  /**
   * Called when the race has finished or been cancelled.
   * @param {Race} _race
   * @param {Player | undefined} _seat  The viewer's seat, if they have one.
   */
  onEnd(_race, _seat) {}

  /**
   * Return the lobby's heading for a seated viewer, or an empty string for the default.
   * @param {Race} _race
   * @param {Player} _seat
   */
  lobbyTitle(_race, _seat) {
    return "";
  }

  /**
   * Tell whether the lobby should say "rated" or "not rated".
   * @param {Race} race
   */
  mentionsRating(race) {
    return race.rated;
  }

  /** @param {number} count */
  describeKeptSeats(count) {
    return ngettext("%(count)s seat kept for invited players", "%(count)s seats kept for invited players", count);
  }

  /** @param {Race} _race */
  hostMayStart(_race) {
    return true;
  }

  /**
   * Tell whether the host can finish the race while people are still playing.
   * @param {Race} _race
   */
  hostMayEnd(_race) {
    return false;
  }

  /**
   * Return the reason why hints are unavailable, or an empty string if they are available.
   * @param {Race} race
   * @returns {string}
   */
  whyNoHints(race) {
    return race.seats > 1 ? NO_HINTS_IN_A_RACE : "";
  }

  /**
   * Return text for the line above the board. `urgent` overrides every prompt except those for a removal or a pause,
   * and `idle` is shown when nothing else applies.
   * @param {Race} _race
   * @param {Board} _board  The board on the screen, with unconfirmed moves applied.
   * @returns {{urgent?: string, idle?: string}}
   */
  prompts(_race, _board) {
    return {};
  }

  /**
   * Return everyone who gets a progress bar.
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
   * Return what the result page shows. `headline` replaces the usual win or loss, and `summary` replaces the line about
   * the winner's cards and time.
   * @param {Race} race
   * @returns {{results: ShownResult[], caveats: Caveat[], headline?: string, summary?: string}}
   */
  outcome(race) {
    return { results: playersOf(race), caveats: race.caveats };
  }
}

export const NO_HINTS_IN_A_RACE = gettext("A race has no hints. “Play solo” on the home page does.");
