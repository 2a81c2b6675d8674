// What is worth telling a player, on some other page, of their races that have not ended.

import { isolatedName, localTime } from "../lib/format.js";

/** @import { Race } from "../lib/types.js" */
/** @typedef {{words: string, href: string, label: string, from?: number}} RaceReminder  `from`: when it is worth showing. */

const REMINDER_MS = 10 * 60_000;

/**
 * @param {Race} race
 * @param {string} myId
 * @param {boolean} hasJustChanged  Whether it has just changed.
 * @returns {RaceReminder | null}
 */
export function raceReminder({ id, kind, status, seats, players, host, held_for, series, scheduled_at }, myId, hasJustChanged) {
  const seat = players.find(({ user }) => user.id === myId);
  const rival = players.filter(({ user }) => user.id !== myId).at(-1)?.user;
  const reminder = (/** @type {string} */ words, label = "Go to the race", href = `/races/${id}`) => ({ words, href, label });
  if (seats === 1) return null;
  if (status === "waiting" && scheduled_at && (seat || host === myId)) {
    const soon = reminder(`Your race starts ${localTime(scheduled_at)}. Be on its page, and ready`, "Go to the race", series ? `/series/${series}` : `/races/${id}`);
    return { ...soon, from: Date.parse(scheduled_at) - REMINDER_MS };
  }
  if (status === "waiting" && rival) {
    if (held_for.includes(myId)) return reminder(`${isolatedName(rival)} wants a rematch`, "See it");
    if (seat && (kind === "challenge" || kind === "quick")) return reminder(`Your race with ${isolatedName(rival)} is waiting`);
    if (!hasJustChanged) return null;
    if (seat && series) return reminder("A round of your series is waiting", "Go to the series", `/series/${series}`);
    return host === myId && !series && !rival.bot ? reminder(`${isolatedName(rival)} is in your race`) : null;
  }
  const isUnderWay = (status === "countdown" || status === "running") && (seat?.status === "waiting" || seat?.status === "playing");
  return isUnderWay ? reminder(`${players.length === 2 && rival ? `Your race with ${isolatedName(rival)}` : "Your race"} is under way`) : null;
}
