// What can be played back: the race's games, or the solver's win.

import { api } from "../lib/api.js";

/** @import { Analysis, Board, Replay, User } from "../lib/types.js" */

/**
 * @typedef {object} Reel
 * @property {number} end  In ms.
 * @property {{user: User, place: number, status: string, moves: [string, number][], boards: () => Promise<Board[]>}[]} games
 */

const SOLVER_MS_PER_MOVE = 1400;

/** @param {string} path */
function boardsAt(path) {
  /** @type {Promise<Board[]> | undefined} */
  let boards;
  return () => (boards ??= api("GET", path).then((answer) => answer.boards, (error) => {
    boards = undefined; // so that the next to ask tries again
    throw error;
  }));
}

/**
 * @param {string} raceId
 * @param {Replay} replay
 * @returns {Reel}
 */
export function raceReel(raceId, { players, ended_ms }) {
  const games = players.map(({ user, place, status, moves }, index) => ({
    user, place: place ?? 0, status, moves, boards: boardsAt(`/races/${raceId}/replay/boards/${index}`),
  }));
  return { end: ended_ms ?? 0, games };
}

/**
 * @param {string} raceId
 * @param {Analysis} analysis
 * @returns {Reel}
 */
export function solverReel(raceId, { line }) {
  /** @type {[string, number][]} */
  const moves = (line ?? []).map((move, index) => [move, (index + 1) * SOLVER_MS_PER_MOVE]);
  const user = { id: "", name: "The solver", guest: false, bot: false };
  const boards = boardsAt(`/races/${raceId}/analysis/boards`);
  return { end: moves.length * SOLVER_MS_PER_MOVE, games: [{ user, place: 1, status: "won", moves, boards }] };
}
