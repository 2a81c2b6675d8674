// Formats numbers, times and a race's terms as text.

import { variantName } from "./card-names.js";
import { gettext, locale, ngettext, pgettext } from "./i18n.js";

/** @type {Record<string, string>} */
export const STATUS_LABELS = {
  won: pgettext("a game's status", "won"),
  stopped: pgettext("a game's status", "stopped"),
  timed_out: pgettext("a game's status", "out of time"),
  removed: pgettext("a game's status", "removed"),
  cut_short: pgettext("a game's status", "cut short"),
};

const percentages = new Intl.NumberFormat(locale, { style: "percent" });

/** @param {number} points  From 0 to 100. */
export const exactPercent = (points) => percentages.format(Math.round(points) / 100);

/** @param {number} points  An estimate from 0 to 100. It is never certain, so it is never shown as 0% or 100%. */
export function percent(points) {
  if (points < 1) return gettext("under %(percent)s", { percent: exactPercent(1) });
  return points > 99 ? gettext("over %(percent)s", { percent: exactPercent(99) }) : exactPercent(points);
}

/** @param {string} text */
export const capitalize = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {...(string | false | undefined)} all  Whole sentences. Those that are empty or false are left out. */
export const sentences = (...all) => all.filter(Boolean).join(" ");

/** @param {number} count */
export const countCards = (count) => ngettext("%(count)s card", "%(count)s cards", count);

/**
 * Join words with the language's "and" or "or".
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} type
 */
export const listOf = (items, type = "conjunction") => new Intl.ListFormat(locale, { type }).format(items);

const ordinalRules = new Intl.PluralRules(locale, { type: "ordinal" });

/** @param {number} place */
export function ordinal(place) {
  const category = ordinalRules.select(place);
  // Translators: Unicode's CLDR sorts each language's ordinal numbers into these categories. Most use only "other".
  if (category === "one") return pgettext("ordinal: one", "%(place)sst", { place });
  if (category === "two") return pgettext("ordinal: two", "%(place)snd", { place });
  return category === "few" ? pgettext("ordinal: few", "%(place)srd", { place }) : pgettext("ordinal: other", "%(place)sth", { place });
}

/**
 * Format a duration as a stopwatch does: 1:05, or 1:02:05.
 * @param {number} ms
 */
export function clockTime(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60];
  if (seconds >= 3600) parts.unshift(Math.floor(seconds / 3600));
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/**
 * Format a limit with its units, as "1 min 30 sec". In a sentence, 15:00 reads as a time of day.
 * @param {number} seconds
 */
export const duration = (seconds) =>
  Object.entries({ hour: Math.floor(seconds / 3600), minute: Math.floor(seconds / 60) % 60, second: seconds % 60 })
    .filter(([, count]) => count)
    .map(([unit, count]) => count.toLocaleString(locale, { style: "unit", unit }))
    .join(" ");

/** What a clock shows while the page cannot know whether the race's clock is running. */
export const UNKNOWN_TIME = "–:––";

const DECIMAL_SEPARATOR = (0.5).toLocaleString(locale)[1];

/** @param {number} ms */
export const exactTime = (ms) => `${clockTime(ms)}${DECIMAL_SEPARATOR}${String(ms % 1000).padStart(3, "0")}`;

/** @param {{status: string, best: number, best_ms: number}} result */
export const describeResult = ({ status, best, best_ms }) =>
  status === "won" ? gettext("won in %(time)s", { time: clockTime(best_ms) }) : ngettext("%(count)s card in %(time)s", "%(count)s cards in %(time)s", best, { time: clockTime(best_ms) });

/**
 * Format a date and time in the visitor's time zone, with the zone's name.
 * @param {string | Date} moment
 */
export const localTime = (moment) =>
  new Date(moment).toLocaleString(locale, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" });

/** @type {Record<string, string>} */
const DIFFICULTY_LABELS = { easy: pgettext("a deal", "easy"), medium: pgettext("a deal", "medium"), hard: pgettext("a deal", "hard") };

/** @type {Record<string, string>} */
const UNDO_LABELS = { full: gettext("undo allowed"), safe: gettext("no undo past a draw"), off: gettext("no undo") };

/**
 * List a race's terms as short phrases: the variant, the deal, the time limit and the undo rule.
 * @param {{variant: string, difficulty: string | null, winnable: boolean | null}} deal
 * @param {boolean} isSealed
 * @param {{time_limit_s: number, undo: string}} options
 */
export const describeTerms = ({ variant, difficulty, winnable }, isSealed, { time_limit_s, undo }) => [
  variantName(variant),
  [difficulty && DIFFICULTY_LABELS[difficulty], winnable && pgettext("a deal", "winnable"), isSealed ? gettext("sealed deal") : gettext("open deal")].filter(Boolean).join(", "),
  gettext("%(time)s limit", { time: duration(time_limit_s) }),
  UNDO_LABELS[undo],
];
