// Reminds a player of their unfinished races while they are on another page.

import { isolatedName, localTime } from "../lib/format.js";

/** @import { Race } from "../lib/types.js" */
/**
 * @typedef {{words: string, href: string, label: string, from?: number}} RaceReminder  `from` is the time from which to
 *   show it.
 */

const REMINDER_MS = 10 * 60_000;

/**
 * Return the inbox's text and link for a race, or null if the race needs no reminder.
 * @param {Race} race
 * @param {string} myId
 * @param {boolean} hasJustChanged  False for a race that the socket's greeting lists.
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
