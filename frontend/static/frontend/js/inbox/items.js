// What is worth telling a player, on some other page, of their races and contests.

import { isolated, localTime, ordinal } from "../lib/format.js";

/** @import { Contest, Race } from "../lib/types.js" */
/** @typedef {{words: string, href: string, label: string, from?: number}} Pointer  `from`: when it is worth showing. */

const REMINDER_MS = 10 * 60_000;

/**
 * @param {Race} race
 * @param {string} myId
 * @param {{isNews: boolean, wasLive: boolean}} history  Whether it has just changed, and from what.
 * @returns {Pointer | null}
 */
export function racePointer({ id, kind, status, seats, players, host, held_for, series, scheduled_at }, myId, { isNews, wasLive }) {
  const seat = players.find(({ user }) => user.id === myId);
  const rival = players.filter(({ user }) => user.id !== myId).at(-1)?.user;
  const pointer = (/** @type {string} */ words, label = "Go to the race", href = `/races/${id}`) => ({ words, href, label });
  const yours = players.length === 2 && rival ? `Your race with ${isolated(rival)}` : "Your race";
  if (seats === 1) return null;
  if (status === "waiting" && scheduled_at && (seat || host === myId)) {
    const soon = pointer(`Your race starts ${localTime(scheduled_at)}. Be on its page, and ready`, "Go to the race", series ? `/series/${series}` : `/races/${id}`);
    return { ...soon, from: Date.parse(scheduled_at) - REMINDER_MS };
  }
  if (status === "waiting" && rival) {
    if (held_for.includes(myId)) return pointer(`${isolated(rival)} wants a rematch`, "See it");
    if (seat && (kind === "challenge" || kind === "quick")) return pointer(`Your race with ${isolated(rival)} is waiting`);
    if (!isNews) return null;
    if (seat && series) return pointer("A round of your series is waiting", "Go to the series", `/series/${series}`);
    return host === myId && !rival.bot ? pointer(`${isolated(rival)} is in your race`) : null;
  }
  if (status === "countdown" || status === "running") {
    if (seat) return seat.status === "waiting" || seat.status === "playing" ? pointer(`${yours} is under way`) : null;
    return wasLive && host !== myId ? pointer("A race has started without you", "Watch") : null;
  }
  if (!seat || !wasLive) return null;
  if (status === "cancelled") return pointer(`${yours} was called off`, "See it");
  return seat.place ? pointer(`${yours} is over: ${ordinal(seat.place)} of ${players.length}`, "See the result") : null;
}

/**
 * @param {Contest} contest
 * @param {string} myId
 * @returns {Pointer | null}
 */
export function contestPointer({ id, name, status, entries }, myId) {
  if (status !== "finished") return null;
  const place = entries.find(({ user }) => user.id === myId)?.place;
  const title = name ? `“${isolated({ name })}”` : "Your contest";
  return { words: `${title} has finished${place ? `: you came ${ordinal(place)} of ${entries.length}` : ""}`, href: `/contests/${id}`, label: "See the result" };
}
