// Keeping a Race current from its socket, whose messages may come out of order.

/** @import { Player, Race } from "./types.js" */

/**
 * @param {Race | null} held
 * @param {Race} next
 */
export function withRace(held, next) {
  if (held && next.version < held.version) return held;
  // Progress may have overtaken this Race on the way.
  const players = next.players.map((player) => {
    const known = held?.players.find(({ user }) => user.id === player.user.id);
    return known && known.seq > player.seq ? known : player;
  });
  return { ...next, players };
}

/**
 * @param {Race} held
 * @param {Player} player
 */
export function withProgress(held, player) {
  if (held.status === "finished") return held;
  const players = held.players.map((known) => (known.user.id === player.user.id && known.seq <= player.seq ? player : known));
  return { ...held, players };
}
