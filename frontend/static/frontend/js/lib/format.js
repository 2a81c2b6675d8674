// Formats numbers, times, cards and names as text.

/** @type {Record<string, string>} */
const RANK_AND_SUIT_NAMES = {
  A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King",
  C: "clubs", D: "diamonds", H: "hearts", S: "spades",
};

/** @type {Record<string, string>} */
export const STATUS_LABELS = { won: "won", stopped: "stopped", timed_out: "out of time", removed: "removed", cut_short: "cut short" };

/** @param {string} rank */
export const rankName = (rank) => RANK_AND_SUIT_NAMES[rank] ?? rank;

/** @param {string} card */
export const cardName = (card) => `${rankName(card[0])} of ${RANK_AND_SUIT_NAMES[card[1]]}`;

/**
 * Format a card as it is printed, such as 9♣. The variation selector stops phones from drawing the suit as an emoji.
 * @param {string} card
 */
export const cardSign = (card) => `${card[0].replace("T", "10")}${"♣♦♥♠"["CDHS".indexOf(card[1])]}\uFE0E`;

/** @param {number} points  An estimate from 0 to 100. It is never certain, so it is never shown as 0% or 100%. */
export const percent = (points) => (points < 1 ? "under 1%" : points > 99 ? "over 99%" : `${Math.round(points)}%`);

/** @param {string} text */
export const capitalize = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} place */
export const ordinal = (place) => `${place}${ORDINAL_ENDINGS[ordinals.select(place)]}`;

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

/** What a clock shows while the page cannot know whether the race's clock is running. */
export const UNKNOWN_TIME = "–:––";

/** @param {number} ms */
export const exactTime = (ms) => `${clockTime(ms)}.${String(ms % 1000).padStart(3, "0")}`;

/** @param {{status: string, best: number, best_ms: number}} result */
export const describeResult = ({ status, best, best_ms }) =>
  `${status === "won" ? "won" : plural(best, "card")} in ${clockTime(best_ms)}`;

/**
 * Format a date and time in the visitor's time zone, with the zone's name.
 * @param {string | Date} moment
 */
export const localTime = (moment) =>
  new Date(moment).toLocaleString(undefined, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" });

/**
 * Wrap a name in Unicode isolates, so that a right-to-left name does not reorder its sentence.
 * @param {{name: string}} user
 */
export const isolatedName = ({ name }) => `\u2068${name}\u2069`;

/**
 * Tell whether an account has been deleted. Deleted accounts get a fixed name that nobody can choose.
 * @param {{name: string}} user
 */
export const isDeleted = ({ name }) => name === "Deleted player";

/** @type {Record<string, string>} */
const UNDO_LABELS = { full: "undo allowed", safe: "no undo past a draw", off: "no undo" };

/**
 * List a race's terms as short phrases: the variant, the deal, the time limit and the undo rule.
 * @param {{variant: string, difficulty: string | null, winnable: boolean | null}} deal
 * @param {boolean} isSealed
 * @param {{time_limit_s: number, undo: string}} options
 */
export const describeTerms = ({ variant, difficulty, winnable }, isSealed, { time_limit_s, undo }) => [
  capitalize(variant),
  [difficulty, winnable && "winnable", isSealed ? "sealed deal" : "open deal"].filter(Boolean).join(", "),
  `${clockTime(time_limit_s * 1000)} limit`,
  UNDO_LABELS[undo],
];
