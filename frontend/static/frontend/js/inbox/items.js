// Reminds a player of their unfinished races while they are on another page.

import { localTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { isolatedName } from "../lib/names.js";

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
export function raceReminder({ id, kind, status, seats, players, host, held_for, series, tournament, scheduled_at }, myId, hasJustChanged) {
  const seat = players.find(({ user }) => user.id === myId);
  const rival = players.filter(({ user }) => user.id !== myId).at(-1)?.user;
  const reminder = (/** @type {string} */ words, label = gettext("Go to the race"), href = `/races/${id}`) => ({ words, href, label });
  if (seats === 1) return null;
  if (status === "waiting" && scheduled_at && (seat || (host === myId && kind !== "night"))) {
    const soon = reminder(gettext("Your race starts %(time)s. Be on its page, and ready", { time: localTime(scheduled_at) }), gettext("Go to the race"), series ? `/series/${series}` : `/races/${id}`);
    return { ...soon, from: Date.parse(scheduled_at) - REMINDER_MS };
  }
  if (status === "waiting" && rival) {
    if (held_for.includes(myId)) return reminder(gettext("%(name)s wants a rematch", { name: isolatedName(rival) }), gettext("See it"));
    if (seat && (kind === "challenge" || kind === "quick" || tournament)) return reminder(gettext("Your race with %(name)s is waiting", { name: isolatedName(rival) }));
    if (!hasJustChanged) return null;
    if (seat && series) return reminder(gettext("A round of your series is waiting"), gettext("Go to the series"), `/series/${series}`);
    return host === myId && !series && !rival.bot ? reminder(gettext("%(name)s is in your race", { name: isolatedName(rival) })) : null;
  }
  const isUnderWay = (status === "countdown" || status === "running") && (seat?.status === "waiting" || seat?.status === "playing");
  if (!isUnderWay) return null;
  return reminder(players.length === 2 && rival ? gettext("Your race with %(name)s is under way", { name: isolatedName(rival) }) : gettext("Your race is under way"));
}
