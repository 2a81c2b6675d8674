// Chooses the line of text above the board. A small phone has room for about 65 characters.

import { duration } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @import { Board, Game, Race } from "../lib/types.js" */
/** @import { Kind } from "./kind.js" */

const MAX_MOVES = 5000; // the server ends a game there
const WARN_MOVES = 200;

/**
 * @typedef {object} Situation
 * @property {string} myId
 * @property {boolean} isRemoved
 * @property {boolean} isStuck
 * @property {boolean} mustKeepMoving
 * @property {boolean} isWatching  Whether the opponent's board is shown in place of the player's own.
 * @property {string} [winnerId]  Set once the result can no longer change.
 * @property {boolean} isRematchOffered
 * @property {string} interruption  A reminder that the site was down, or an empty string.
 */

/**
 * @param {Kind} kind
 * @param {Race} race
 * @param {Game} game
 * @param {Board} board  The board on the screen, with unconfirmed moves applied.
 * @param {Situation} situation
 */
export function promptFor(kind, race, game, board, { myId, isRemoved, isStuck, mustKeepMoving, isWatching, winnerId, isRematchOffered, interruption }) {
  const others = isWatching ? gettext("This is your opponent’s board.") : describeWhoPlaysOn(race, myId);
  const settled = winnerId && (winnerId === myId ? gettext("You have won the race.") : gettext("Your opponent has won."));
  const { urgent, idle } = kind.prompts(race, board);
  if (isRemoved) return kind.removalNews;
  if (race.paused) return gettext("The site was away. Your clock waits for your next move.");
  if (urgent) return urgent;
  if (game.status === "won") return `${gettext("All 52 are home!")} ${others}`.trim();
  if (game.status !== "playing" && isWatching) return settled ? `${settled} ${gettext("This is their board.")}` : others;
  if (game.status !== "playing") return `${gettext("Your game has ended.")} ${others}`.trim();
  const playOn = mustKeepMoving ? gettext("Play on, with a move every %(time)s.", { time: duration(race.idle_s) }) : gettext("You can play on.");
  if (settled && !isStuck) return `${settled} ${isRematchOffered ? gettext("A rematch is on offer.") : playOn}`;
  if (isStuck) return stuckPrompt(game);
  if (mustKeepMoving) return gettext("Keep moving: %(time)s with no move ends the race.", { time: duration(race.idle_s) });
  if (game.seq >= MAX_MOVES - WARN_MOVES) return ngettext("Your game ends in %(count)s move.", "Your game ends in %(count)s moves.", MAX_MOVES - game.seq);
  if (race.hinted) return gettext("You took a hint, so this game counts in no table.");
  if (!board.base) return gettext("Choose the base: tap a marked card.");
  if (idle && !interruption) return idle;
  return race.players.some(({ status }) => status === "won") ? gettext("Someone has won. Play for your place!") : interruption;
}

/**
 * @param {Race} race
 * @param {string} myId
 */
function describeWhoPlaysOn({ players, only_bots_left }, myId) {
  const count = players.filter(({ user, status }) => user.id !== myId && status === "playing").length;
  if (!count) return "";
  return only_bots_left ? gettext("Only bots play on.") : count === 1 ? gettext("One player is still going.") : gettext("The others are finishing.");
}

/** @param {Game} game */
function stuckPrompt({ can_undo, can_restart }) {
  if (can_undo && can_restart) return gettext("No moves are left. You can undo, restart or stop.");
  return can_undo ? gettext("No moves are left. You can undo or stop.") : gettext("No moves are left. You can stop.");
}
