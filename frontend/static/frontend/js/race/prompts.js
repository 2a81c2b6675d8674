// Chooses the line of text above the board. A small phone has room for about 65 characters.

import { clockTime, plural } from "../lib/format.js";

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
  const others = isWatching ? "This is your opponent’s board." : describeWhoPlaysOn(race, myId);
  const settled = winnerId && (winnerId === myId ? "You have won the race." : "Your opponent has won.");
  const { urgent, idle } = kind.prompts(race, board);
  if (isRemoved) return `The host has removed you from this ${kind.noun}.`;
  if (race.paused) return "The site was away. Your clock waits for your next move.";
  if (urgent) return urgent;
  if (game.status === "won") return `All 52 are home! ${others}`.trim();
  if (game.status !== "playing" && isWatching) return settled ? `${settled} This is their board.` : others;
  if (game.status !== "playing") return `Your game has ended. ${others}`.trim();
  const playOn = mustKeepMoving ? `Play on, with a move every ${clockTime(race.idle_s * 1000)}.` : "You can play on.";
  if (settled && !isStuck) return `${settled} ${isRematchOffered ? "A rematch is on offer." : playOn}`;
  if (isStuck) return stuckPrompt(game);
  if (mustKeepMoving) return `Keep moving: ${clockTime(race.idle_s * 1000)} with no move ends the race.`;
  if (game.seq >= MAX_MOVES - WARN_MOVES) return `Your game ends in ${plural(MAX_MOVES - game.seq, "move")}.`;
  if (race.hinted) return "You took a hint, so this game counts in no table.";
  if (!board.base) return "Choose the base: tap a marked card.";
  if (idle && !interruption) return idle;
  return race.players.some(({ status }) => status === "won") ? "Someone has won. Play for your place!" : interruption;
}

/**
 * @param {Race} race
 * @param {string} myId
 */
function describeWhoPlaysOn({ players, only_bots_left }, myId) {
  const count = players.filter(({ user, status }) => user.id !== myId && status === "playing").length;
  if (!count) return "";
  return only_bots_left ? "Only bots play on." : count === 1 ? "One player is still going." : "The others are finishing.";
}

/** @param {Game} game */
function stuckPrompt({ can_undo, can_restart }) {
  const ways = [can_undo && "undo", can_restart && "restart"].filter(Boolean).join(", ");
  return `No moves are left. You can ${ways ? `${ways} or ` : ""}stop.`;
}
