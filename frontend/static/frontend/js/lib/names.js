// Prepares players' names for display.

import { gettext, pgettext } from "./i18n.js";

/** @import { Race, User } from "./types.js" */

const DELETED_NAME = "Deleted player";
const HOUSE_BOT = /^[A-Z][a-z]+( \d+)? \(level ([1-5])\)$/;
const PLACEHOLDER_NAME = /^Player #(\w+)$/;
const BOT_TITLES = [pgettext("house bot", "Page"), pgettext("house bot", "Squire"), pgettext("house bot", "Baroness"), pgettext("house bot", "Countess"), pgettext("house bot", "Duchess")];

/**
 * Return a user's name, translated if the site gave it. games/words/names.py says why that is safe.
 * @param {{name: string}} user
 */
export function displayName({ name }) {
  if (name === DELETED_NAME) return gettext("Deleted player");
  const [placeholder, bot] = [PLACEHOLDER_NAME.exec(name), HOUSE_BOT.exec(name)];
  if (placeholder) return gettext("Player #%(id)s", { id: placeholder[1] });
  return bot ? gettext("%(title)s (level %(level)s)", { title: BOT_TITLES[Number(bot[2]) - 1] + (bot[1] ?? ""), level: bot[2] }) : name;
}

/**
 * Wrap a name in Unicode isolates, so that a right-to-left name does not reorder its sentence.
 * @param {{name: string}} user
 */
export const isolatedName = (user) => `\u2068${displayName(user)}\u2069`;

/**
 * Return a name for a place that holds only text, and so cannot show a bot's tag.
 * @param {User} user
 */
export const nameWithKind = (user) => (user.bot ? gettext("%(name)s (bot)", { name: displayName(user) }) : displayName(user));

/**
 * Tell whether an account has been deleted. Deleted accounts get a fixed name that nobody can choose.
 * @param {{name: string}} user
 */
export const isDeleted = ({ name }) => name === DELETED_NAME;

/**
 * Return a house bot's level, or undefined for anyone else. Nobody else can have a name like theirs.
 * @param {{name: string}} user
 */
export const houseLevel = ({ name }) => HOUSE_BOT.exec(name)?.[2];

/**
 * Tell whether this user has a seat, and shares the race with nobody but house bots.
 * @param {Race} race
 * @param {string} myId
 */
export const isAlone = ({ players }, myId) => players.some(({ user }) => user.id === myId) && players.every(({ user }) => user.id === myId || houseLevel(user));
