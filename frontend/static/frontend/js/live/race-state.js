// Keeping a Race current from its socket, whose messages may come out of order.

/** @import { Player, Race } from "../lib/types.js" */
/** @typedef {Omit<Player, "status"> & import("../lib/standings.js").ShownResult} ShownPlayer */

/**
 * @param {Race | null} current
 * @param {Race} next
 */
export function withRace(current, next) {
  if (current && next.version < current.version) return current;
  // Progress may have overtaken this Race on the way.
  const players = next.players.map((player) => {
    const known = current?.players.find(({ user }) => user.id === player.user.id);
    return known && known.seq > player.seq ? { ...known, user: player.user } : player;
  });
  return { ...next, players };
}

/**
 * @param {Race} current
 * @param {Player} player
 */
export function withProgress(current, player) {
  if (current.status === "finished") return current;
  const players = current.players.map((known) => (known.user.id === player.user.id && known.seq < player.seq ? { ...player, user: known.user } : known));
  return { ...current, players };
}

/**
 * Convert a time by the server's clock to the race's own, which leaves out any time that the site was away.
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
 * In a running race of two: the winner, if no further move can change that.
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
 * The players, with a truer word than "out of time" for a game that the host ended.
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
