// The Ready button. The server takes readiness back from a player whose page has gone.

import { setText, toast } from "../lib/dom.js";

/** @import { Player } from "../lib/types.js" */

let expected = false; // to stay ready

/**
 * The body of the request that the button sends.
 * @param {Player | undefined} seat
 */
export function toggledReadiness(seat) {
  expected = false;
  return { ready: !seat?.ready, while_connected: true };
}

/**
 * @param {HTMLElement} button
 * @param {Player | undefined} seat
 */
export function showReadiness(button, seat) {
  const wasReady = !button.classList.contains("primary");
  if (seat?.ready && !wasReady) expected = true;
  if (expected && seat?.status === "waiting" && !seat.ready) toast("You are no longer ready. Press Ready when you are.");
  expected &&= Boolean(seat?.ready) && seat?.status === "waiting";
  setText(button, seat?.ready ? "Not ready after all" : "Ready");
  button.classList.toggle("primary", !seat?.ready);
}
