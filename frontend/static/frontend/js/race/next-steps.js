// Adds to a result what the game meant for its player, and what they could play next. The server renders both.

import { announce } from "../lib/dom.js";
import { PAGE_LANGUAGE } from "../lib/i18n.js";
import "../lib/one-tap.js";

/**
 * A failure is ignored, since the result is complete without these.
 * @param {string} raceId
 * @param {boolean} offersGames  False if the player has an opponent to race again.
 * @param {AbortSignal} signal
 */
export async function showNextSteps(raceId, offersGames, signal) {
  const response = await fetch(`/races/${raceId}/next-steps`, { headers: PAGE_LANGUAGE, signal }).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  if (!html || signal.aborted) return;
  const parts = new DOMParser().parseFromString(html, "text/html");
  for (const name of offersGames ? ["milestones", "tiles"] : ["milestones"]) {
    for (const slot of document.querySelectorAll(`[data-fill=${name}]`)) slot.replaceChildren(parts.querySelector(`.${name}`)?.cloneNode(true) ?? "");
  }
  for (const milestone of parts.querySelectorAll(".milestones li")) announce(milestone.textContent ?? "");
}
