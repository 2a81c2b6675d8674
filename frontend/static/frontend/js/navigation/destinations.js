// The two places that a player can go to without a page load: a race, and the search for an opponent.

import { pause } from "../lib/timers.js";
import { RaceConnection } from "../live/race-connection.js";
import { READY_ON_ARRIVAL } from "../live/readiness.js";
import { unfinishedQuickMatch } from "../live/user-state.js";
import { switchView } from "./views.js";

/** @import { User } from "../lib/types.js" */


// If a race's socket answers within this time, the player never sees "Connecting…".
const LOBBY_WAIT_MS = 400;

/**
 * Show a race in which the player has a seat.
 * @param {string} kind  The kind of race, whose mode must serve a shell of that name.
 * @param {string} raceId
 * @param {User} me
 * @param {{connection?: RaceConnection, readyOnArrival?: boolean, replace?: boolean}} options
 *   Pass `connection` if the race's socket is already open. The caller must not use it afterwards.
 */
export async function goToRace(kind, raceId, me, { connection = new RaceConnection(raceId), readyOnArrival, replace } = {}) {
  const ready = Promise.race([connection.untilSeated(me.id), pause(LOBBY_WAIT_MS)]);
  const url = `/races/${raceId}${readyOnArrival ? READY_ON_ARRIVAL : ""}`;
  const hasOpened = await switchView({ url, shell: kind, raceId, handover: { me, connection }, ready, replace });
  if (!hasOpened) connection.close();
}

/**
 * Show the search for an opponent.
 * @param {{wasCalledOff?: boolean}} options  Whether the opponent has just called the player's match off.
 */
export function goToSearch({ wasCalledOff = false } = {}) {
  const url = wasCalledOff ? "/quick?again" : "/quick";
  // Only the server knows whether the player's own game in that match is over. If it is not, /quick redirects to it.
  if (!wasCalledOff && unfinishedQuickMatch()) location.assign(url);
  else switchView({ url, shell: "search", replace: wasCalledOff });
}
