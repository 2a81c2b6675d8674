// Builds the data that a replay plays back: a race's games, or the solver's win.

import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";

/** @import { Analysis, Board, Replay, User } from "../lib/types.js" */

/**
 * @typedef {object} Playback
 * @property {number} end  In ms.
 * @property {{race: string, seat: number, user: User, place: number, status: string, mayHaveWonRace?: boolean, moves: [string, number][], boards: () => Promise<Board[]>}[]} games
 *   In a contest, each game has its own race. `mayHaveWonRace` is true if the game came first or was against a ghost.
 */

const SOLVER_MS_PER_MOVE = 1400;
const LONGEST_TIMED_S = 86_400; // only an untimed game has a longer limit
const LONGEST_UNTIMED_PAUSE_MS = 5000;

/**
 * Return the moves with their long pauses cut short, since an untimed game may have been left for days.
 * @param {[string, number][]} moves
 * @returns {[string, number][]}
 */
function withoutLongPauses(moves) {
  let shown = 0;
  return moves.map(([move, ms], index) => [move, (shown += Math.min(ms - (moves[index - 1]?.[1] ?? 0), LONGEST_UNTIMED_PAUSE_MS))]);
}

/**
 * Return a function that fetches a game's boards once, and then returns the same promise.
 * @param {string} path
 */
function boardsAt(path) {
  /** @type {Promise<Board[]> | undefined} */
  let boards;
  return () => (boards ??= api("GET", path).then((answer) => answer.boards, (error) => {
    boards = undefined; // so that the next call tries again
    throw error;
  }));
}

/**
 * @param {Replay} replay
 * @param {User[]} [currentUsers]  The players with their current names, which replace the names that the replay was
 *   signed with.
 * @returns {Playback}
 */
export function racePlayback({ race: shared, players, ended_ms, ghost, time_limit_s }, currentUsers = []) {
  const games = players.map(({ race: own, user: signed, place, status, moves }, index) => {
    const [race, seat] = own ? [own, 0] : [shared, index];
    const user = currentUsers.find(({ id }) => id === signed.id) ?? signed;
    const mayHaveWonRace = Boolean(ghost) || (place === 1 && players.length > 1);
    return { race, seat, user, place: place ?? 0, status, mayHaveWonRace, moves, boards: boardsAt(`/races/${race}/replay/boards/${seat}`) };
  });
  if (time_limit_s <= LONGEST_TIMED_S) return { end: ended_ms ?? 0, games };
  const moves = withoutLongPauses(games[0].moves);
  return { end: moves.at(-1)?.[1] ?? 0, games: [{ ...games[0], moves }] };
}

/**
 * @param {string} raceId
 * @param {Analysis} analysis
 * @returns {Playback}
 */
export function solverPlayback(raceId, { line }) {
  /** @type {[string, number][]} */
  const moves = (line ?? []).map((move, index) => [move, (index + 1) * SOLVER_MS_PER_MOVE]);
  const user = { id: "", name: gettext("The solver"), guest: false, bot: false };
  const boards = boardsAt(`/races/${raceId}/analysis/boards`);
  return { end: moves.length * SOLVER_MS_PER_MOVE, games: [{ race: raceId, seat: 0, user, place: 1, status: "won", moves, boards }] };
}
