// Keeps a Race up to date from its socket's messages, which may arrive out of order.

/** @import { Player, Race } from "../lib/types.js" */
/** @typedef {Omit<Player, "status"> & import("../lib/standings.js").ShownResult} ShownPlayer */

/**
 * Merge a newly received Race into the current one. An older version is ignored.
 * @param {Race | null} current
 * @param {Race} next
 */
export function withRace(current, next) {
  if (current && next.version < current.version) return current;
  // A `progress` message that was sent after this Race may have arrived before it.
  const players = next.players.map((player) => {
    const known = current?.players.find(({ user }) => user.id === player.user.id);
    return known && known.seq > player.seq ? { ...known, user: player.user } : player;
  });
  return { ...next, players };
}

/**
 * Return the race with one player's progress applied, unless it already has newer progress.
 * @param {Race} current
 * @param {Player} player
 */
export function withProgress(current, player) {
  if (current.status === "finished") return current;
  const players = current.players.map((known) => (known.user.id === player.user.id && known.seq < player.seq ? { ...player, user: known.user } : known));
  return { ...current, players };
}

/**
 * Convert a server timestamp to time on the race's clock, which leaves out any time that the site was down.
 * @param {Race} race
 * @param {number} date
 */
export const onRaceClock = ({ starts_at, paused_ms }, date) => date - Date.parse(starts_at ?? "") - paused_ms;

/**
 * Read the race's own clock. It is negative in the countdown, and stands still while the race waits for its player.
 * @param {Race} race
 * @param {number} now  By the server's clock.
 */
export const elapsedIn = (race, now) => onRaceClock(race, race.paused ? Date.parse(race.server_time) : now);

/**
 * Return the winner of a running two-player race, if no further move can change the result.
 * @param {ShownPlayer[]} players
 */
export function settledWinner(players) {
  const ended = players.find((player) => player.status !== "playing");
  const other = players.find((player) => player !== ended);
  if (players.length !== 2 || !ended || !other) return undefined;
  if (ended.status === "won") return ended;
  return other.best > ended.best || (other.best === ended.best && other.best_ms < ended.best_ms) ? other : undefined;
}

/**
 * Return the players. If the host ended a player's game, its status is "removed" or "cut_short" in place of
 * "timed_out".
 * @param {Race} race
 * @param {boolean} isCutShort  Whether the host may have ended the whole race.
 * @returns {ShownPlayer[]}
 */
export function playersOf({ players, removed }, isCutShort = false) {
  return players.map((player) => {
    const status = removed.includes(player.user.id) ? "removed" : isCutShort && "cut_short";
    return player.status === "timed_out" && status ? { ...player, status } : player;
  });
}
