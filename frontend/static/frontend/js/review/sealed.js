// Shows a player the review of their own daily game, while its deal is still sealed.

import { api, keepTrying } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { sentences } from "../lib/format.js";
import { describeBadLuck, describeCostliestMove, describeNoMistake, describeRemainingChance } from "./words.js";

/** @import { DailyReview, Player } from "../lib/types.js" */

/**
 * @param {string} day
 * @param {Player} seat
 * @param {AbortSignal} signal
 */
export async function showOwnReview(day, { status }, signal) {
  const finding = byId("own-costliest");
  byId("own-review").hidden = false;
  /** @type {DailyReview | undefined} */
  const review = await keepTrying(() => api("GET", `/daily/review?day=${day}`), { signal }).catch((error) => setText(finding, error.message));
  if (!review) return;
  const { mistakes: [mistake], worst_luck: luck, boards, moves } = review;
  const choices = mistake ? describeCostliestMove(boards[mistake.seq - 1], review, true) : describeNoMistake(review, true);
  setText(finding, sentences(choices, describeRemainingChance(review, status, true)));
  byId("own-luck").hidden = !luck;
  if (luck) setText(byId("own-luck"), describeBadLuck(boards[luck.seq], moves[luck.seq - 1], luck, true));
}
