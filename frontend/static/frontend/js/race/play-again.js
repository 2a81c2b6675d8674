// Offers a rematch, shows another player's offer, and shows the running score.

import { api, actionHandler, retryBriefly } from "../lib/api.js";
import { byId, confirmThen, setText, verbatim } from "../lib/dom.js";
import { gettext, ngettext, withNodes } from "../lib/i18n.js";
import { displayName } from "../lib/names.js";
import { setTitle } from "../lib/site.js";
import { sound } from "../lib/sound.js";
import { showHere } from "../live/events.js";
import { RaceConnection } from "../live/race-connection.js";
import { isStartingFor } from "../live/readiness.js";
import { goToRace } from "../navigation/destinations.js";
import { loadShell } from "../navigation/shells.js";

/** @import { Player, Race, User } from "../lib/types.js" */

export class PlayAgain {
  isOffered = false;
  /** @type {string | null} */ #offerId = null;
  /** @type {RaceConnection | undefined} */ #offerConnection;
  #isLeaving = false;
  #isClosed = false;
  #rematchAtFinish = false;
  /** @type {Race | null} */ #offer = null;
  #requestRematch;

  /**
   * @param {Race} race
   * @param {User} me
   * @param {() => void} onChange
   */
  constructor(race, me, onChange) {
    this.me = me;
    this.myId = me.id;
    this.onChange = onChange;
    this.label = race.seats > 1 ? gettext("Rematch") : gettext("Play again");
    setText(byId("rematch"), this.label);
    byId("rematch").hidden = false;
    byId("rematch").onclick = this.#requestRematch = actionHandler(async () => {
      const next = await retryBriefly(() => api("POST", `/races/${race.id}/rematch`));
      await this.#enter(next.id, { readyOnArrival: true });
    });
  }

  /**
   * Update the Rematch button beside the board of a two-player race. It is there from the start, disabled, so that the
   * other buttons never move.
   * @param {boolean} isSettled  Whether the result can no longer change.
   * @param {(() => void) | null} stop  Ends the viewer's game, if it is still going.
   */
  showAtTheTable(isSettled, stop) {
    const button = byId("early-rematch", HTMLButtonElement);
    if (isSettled && button.disabled) loadShell("rematch");
    Object.assign(button, { hidden: false, disabled: !isSettled });
    button.classList.toggle("primary", isSettled && (this.isOffered || !stop));
    const stopAndGo = () => {
      this.#rematchAtFinish = true;
      stop?.();
    };
    button.onclick = stop ? () => confirmThen(gettext("The result cannot change now. End your game for a rematch?"), gettext("End it and rematch"), stopAndGo, gettext("Keep playing")) : this.#requestRematch;
  }

  /**
   * Show the running score, and request the rematch if the player ended their game in order to have one.
   * @param {Race} race
   */
  finish(race) {
    loadShell("rematch");
    showRunningScore(byId("score-line"), race, this.myId);
    if (this.#rematchAtFinish) this.#requestRematch(new Event("finish"));
  }

  /**
   * Open the socket of a rematch that has been offered. The event socket would not do: it does not
   * report readiness, nor keep a player ready. If the player accepts, the rematch's page takes this socket over.
   * @param {Race} race
   */
  follow({ rematch }) {
    if (!rematch || rematch === this.#offerId || this.#isLeaving) return;
    [this.#offerId, this.#offer] = [rematch, null];
    showHere(rematch);
    this.#offerConnection?.close();
    this.#offerConnection = new RaceConnection(rematch);
    this.#offerConnection.onRace = (offer) => this.#show(offer);
  }

  close() {
    this.#isClosed = true;
    this.#stopWatching();
    // The player has gone on to something other than the rematch, so nobody should wait there for them.
    if (this.#offer && !this.#isLeaving) giveUpSeat(this.#offer, this.myId);
  }

  #stopWatching() {
    this.#offerConnection?.close();
    this.#offerConnection = undefined;
  }

  /**
   * Go to the rematch, and hand over its socket if that is open already.
   * @param {string} raceId
   * @param {{readyOnArrival?: boolean}} options
   */
  async #enter(raceId, { readyOnArrival } = {}) {
    if (this.#isLeaving || this.#isClosed) return;
    if (raceId !== this.#offerId) this.#stopWatching();
    const connection = this.#offerConnection;
    [this.#isLeaving, this.#offerId, this.#offerConnection] = [true, null, undefined];
    await goToRace("rematch", raceId, this.me, { connection, readyOnArrival });
    this.#isLeaving = false;
  }

  /** @param {Race} offer */
  #show(offer) {
    const { status, players, seats } = offer;
    // A player who came back here from the rematch's lobby stays ready through this socket, so take them to the start.
    if (isStartingFor(this.#offer, offer, this.myId)) return void this.#enter(offer.id);
    this.#offer = offer;
    const seat = players.find(({ user }) => user.id === this.myId);
    const isSeated = Boolean(seat);
    const others = players.filter(({ user }) => user.id !== this.myId);
    const isOffered = status === "waiting" && !isSeated && others.length > 0;
    const wasOffered = byId("offer").hasChildNodes();
    byId("offer").replaceChildren(...(isOffered ? describeOffer(others) : []));
    if (isOffered && !wasOffered) sound("arrival");
    if (isOffered !== this.isOffered) setTitle(isOffered ? `● ${gettext("Rematch offered")}` : "");
    if (seat?.status === "playing") setText(byId("offer"), gettext("Your next game is under way, and its clock is running."));
    else if (seat?.ready && status === "waiting") setText(byId("offer"), gettext("You are ready for the rematch, and will be taken there when it starts."));

    const isOn = status !== "cancelled";
    const going = seats > 1 ? gettext("Go to the rematch") : gettext("Go to the next game");
    setText(byId("rematch"), isOffered ? gettext("Accept the rematch") : isOn ? going : this.label);
    const isShutOut = isOn && !isSeated && (status !== "waiting" || players.length === seats);
    byId("rematch", HTMLButtonElement).disabled = isShutOut;
    if (isShutOut) setText(byId("offer"), gettext("The rematch has gone ahead without you."));
    if (status !== "waiting" && seat?.status !== "playing") this.#stopWatching();
    this.isOffered = isOffered;
    this.onChange();
  }
}

/** @param {Player[]} others  The players who have taken a seat in the rematch. */
function describeOffer(others) {
  const more = others.length - 1;
  const wanted = more ? ngettext("%(name)s and %(count)s more want a rematch.", "%(name)s and %(count)s more want a rematch.", more) : gettext("%(name)s wants a rematch.");
  const offered = more
    ? ngettext("%(name)s and %(count)s more offered a rematch, but not all are ready.", "%(name)s and %(count)s more offered a rematch, but not all are ready.", more)
    : gettext("%(name)s offered a rematch, but is not ready.");
  return withNodes(others.every(({ ready }) => ready) ? wanted : offered, { name: verbatim(displayName(others[0].user)) });
}

/**
 * Leave or decline a rematch that has not started. A failure is ignored, since the offer expires anyway.
 * @param {Race} rematch
 * @param {string | undefined} myId
 */
export function giveUpSeat({ id, status, players, held_for }, myId = "") {
  const isAwaited = held_for.includes(myId) || players.some(({ user }) => user.id === myId);
  if (status === "waiting" && isAwaited) api("POST", `/races/${id}/leave`).catch(() => {});
}

/**
 * @param {HTMLElement} line
 * @param {Race} race
 * @param {string | undefined} myId
 */
export function showRunningScore(line, { players, earlier_players, wins }, myId) {
  const leaders = Object.entries(wins).sort(([, a], [, b]) => b - a);
  const users = [...players.map(({ user }) => user), ...earlier_players];
  // With many players, leave out those with no wins, so that the winners are easy to find.
  const named = leaders.filter(([id, count]) => count || id === myId || leaders.length <= 8);
  line.hidden = !leaders[0]?.[1];
  const scores = named.flatMap(([id, count], index) => {
    const name = displayName(users.find((user) => user.id === id) ?? { name: "" });
    return [index ? ", " : "", id === myId ? gettext("you") : verbatim(name), ` ${count}`];
  });
  line.replaceChildren(...withNodes(gettext("Wins so far: %(scores)s"), { scores }));
}
