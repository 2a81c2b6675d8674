// The Ready button. The server resets a player to not ready if their page disconnects.

import { setText, toast } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { serverNow } from "../lib/server-time.js";
import { sound } from "../lib/sound.js";

/** @import { Player, Race } from "../lib/types.js" */

let expectsToStayReady = false; // true from the player's becoming ready until they press the button again
let reminderTimer = 0;

/**
 * Return the request body that toggles the player's readiness, and note that the change is their own doing.
 * @param {Player | undefined} seat
 */
export function toggledReadiness(seat) {
  expectsToStayReady = false;
  return { ready: !seat?.ready, while_connected: true };
}

/**
 * Update the button, and tell the player if the server has reset their readiness.
 * @param {HTMLElement} button
 * @param {Player | undefined} seat
 */
export function showReadiness(button, seat) {
  const wasReady = !button.classList.contains("primary");
  if (seat?.ready && !wasReady) expectsToStayReady = true;
  if (expectsToStayReady && seat?.status === "waiting" && !seat.ready) toast(gettext("You are no longer ready. Press Ready when you are."));
  expectsToStayReady &&= Boolean(seat?.ready) && seat?.status === "waiting";
  setText(button, seat?.ready ? gettext("Not ready after all") : gettext("Ready"));
  button.classList.toggle("primary", !seat?.ready);
}

/**
 * Remind a player who is not ready, a minute before a scheduled start, that they would lose their seat.
 * @param {Race | null} race
 * @param {Player | undefined} seat
 */
export function remindToBeReady(race, seat) {
  clearTimeout(reminderTimer);
  if (race?.status !== "waiting" || !race.scheduled_at || !seat || seat.ready) return;
  const wait = Date.parse(race.scheduled_at) - serverNow() - 60_000;
  if (wait > 86_400_000) return; // a very long timeout would overflow
  reminderTimer = setTimeout(() => {
    sound("arrival");
    toast(gettext("It starts within a minute. Press Ready to keep your seat."));
  }, wait);
}

/**
 * Tell whether a race is starting with this player in it, so that they should be taken there.
 * A race that was running all along does not count: the player may have left it on purpose.
 * @param {Race | null} before
 * @param {Race} race
 * @param {string | undefined} myId
 */
export function isStartingFor(before, race, myId) {
  const isStarting = race.status === "countdown" || (race.status === "running" && before?.status === "waiting");
  return isStarting && race.players.some(({ user }) => user.id === myId);
}

// The next view has a Ready button of its own.
addEventListener("view-changed", () => {
  expectsToStayReady = false;
  clearTimeout(reminderTimer);
});

/** A race's address ends in this if its player should become ready as soon as the page can show the cards. */
export const READY_ON_ARRIVAL = "#ready";
