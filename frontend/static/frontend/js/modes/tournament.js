// The race page of a race in a knockout or an arena.

import { announce, byId, setText } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { serverNow } from "../lib/server-time.js";
import { setTitle } from "../lib/site.js";
import { sound } from "../lib/sound.js";
import { showHere } from "../live/events.js";
import { READY_ON_ARRIVAL } from "../live/readiness.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";
import { describeEntry, followOwnEntry, ON_TO_THE_NEXT } from "../tournament/own-entry.js";

/** @import { OwnEntry, Player, Race } from "../lib/types.js" */

class TournamentRace extends Kind {
  hasHost = false;
  invitesByLink = false;
  offersRematch = false;
  leadsToAnotherRace = true;
  leavingQuestion = gettext("Leaving loses a knockout’s match, or pauses you in an arena.");
  #hasSeenLobby = false;
  /** @type {string | null} */ #nextReadyBy = null;

  /** @param {Race} race */
  onRace({ tournament, status }) {
    this.#hasSeenLobby ||= status === "waiting";
    if (tournament) showHere(tournament);
  }

  onArrival() {
    announceRace();
    queueMicrotask(() => byId("ready").focus());
  }

  /**
   * @param {Race} race
   * @param {number} now
   */
  onTick({ expires_at }, now) {
    if (expires_at) setText(byId("ready-by"), gettext("Time left to be ready: %(time)s", { time: clockTime(Date.parse(expires_at) - now + 999) }));
    return false;
  }

  /**
   * @param {Race} race
   * @param {Player | undefined} seat
   */
  onEnd({ id, tournament, status }, seat) {
    if (!tournament) return;
    if (status === "cancelled" && this.#hasSeenLobby) location.replace(`/tournaments/${tournament}${ON_TO_THE_NEXT}`);
    if (status !== "finished" || !seat) return;
    followOwnEntry(tournament, (entry) => this.#showWhatIsNext(entry, id, seat), this.signal);
    const timer = setInterval(() => this.#showTimeLeft(), 250);
    this.signal.addEventListener("abort", () => clearInterval(timer));
  }

  #showTimeLeft() {
    setText(byId("next-ready-by"), this.#nextReadyBy ? clockTime(Math.max(0, Date.parse(this.#nextReadyBy) - serverNow() + 999)) : "");
  }

  /**
   * @param {OwnEntry} entry
   * @param {string} finishedId
   * @param {Player} seat
   */
  #showWhatIsNext(entry, finishedId, { user }) {
    const [next, raceId] = [byId("next-race", HTMLAnchorElement), entry.race === finishedId ? null : entry.race];
    if (entry.state === "paired" && !raceId) return void (next.hidden = true); // this race has yet to be counted
    if (raceId && next.hidden) announceRace();
    if (raceId) showHere(raceId);
    Object.assign(next, { hidden: !raceId, href: `/races/${raceId}${READY_ON_ARRIVAL}` });
    this.#nextReadyBy = raceId && entry.ready_by;
    this.#showTimeLeft();
    byId("to-tournament").classList.toggle("primary", !raceId);
    setText(byId("offer"), describeEntry(entry, user.id));
  }

  /**
   * @param {Race} _race
   * @param {Player} seat
   */
  lobbyTitle(_race, seat) {
    return seat.ready ? gettext("You are ready") : gettext("Your race is waiting");
  }
}

function announceRace() {
  sound("arrival");
  announce(gettext("Your race is waiting"));
  setTitle(`● ${gettext("Your race is waiting")}`);
}

export const openView = racePageOpener(TournamentRace);
