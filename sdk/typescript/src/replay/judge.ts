// Checks that a replay's moves are legal and that its results follow from them.

import type { Fault, Replay, ReplayPlayer } from "../types.js";
import { commitmentTo, isSeed } from "./deal.js";
import { after, BOARD_MOVES, opening, type Position, revealsACard } from "./rules.js";

type Ending = { status: string; best: number; best_ms: number };

const MAX_MOVES = 5000;
const MOVES = new Set([...BOARD_MOVES, "undo", "restart", "stop"]);

const fault = (code: string, detail: string, player: number | null = null, seq: number | null = null): Fault => ({ code, player, seq, detail });

export function findProblems(replay: Replay): Fault[] {
  if (!isSeed(replay.seed)) return [fault("bad_seed", "That is not a seed.")];
  if (commitmentTo(replay.variant, replay.seed) !== replay.commitment) return [fault("commitment_mismatch", "The seed does not match the commitment.")];
  if (replay.ended_ms! < 0) return [fault("bad_time", "The race ends before it starts.")];

  const compare = (index: number, field: keyof ReplayPlayer, actual: unknown) => {
    const claimed = replay.players[index][field];
    return claimed === actual ? [] : [fault(`wrong_${field}`, `The replay gives ${field} as ${claimed}, but the moves give ${actual}.`, index)];
  };
  const outcomes = replay.players.map((_, index) => playOut(replay, index));
  const problems = outcomes.flatMap((outcome, index) =>
    "code" in outcome ? [outcome] : (["status", "best", "best_ms"] as const).flatMap((field) => compare(index, field, outcome[field])));
  const endings = outcomes.filter((outcome): outcome is Ending => !("code" in outcome));
  if (endings.length < outcomes.length) return problems;
  const placeOf = (own: Ending) => 1 + endings.filter((other) => (other.best - own.best || own.best_ms - other.best_ms) > 0).length;
  return [...problems, ...endings.flatMap((ending, index) => compare(index, "place", placeOf(ending)))];
}

function playOut({ variant, seed, undo, ended_ms, players }: Replay, player: number): Ending | Fault {
  let trail = [opening(variant, seed)]; // the undo history, ending with the current position
  let [lastMs, ending] = [0, { status: "timed_out", best: trail[0].founded.length, best_ms: 0 }];
  for (const [index, [text, ms]] of players[player].moves.entries()) {
    const [seq, move] = [index + 1, text.toLowerCase().split("-").map((part) => part.trim()).join("-")];
    if (ms < lastMs || ms > ended_ms!) return fault("bad_time", `The move comes at ${ms} ms, out of order or after the race ended.`, player, seq);
    if (!MOVES.has(move)) return fault("bad_move", `${JSON.stringify(text.slice(0, 24))} is not a move.`, player, seq);
    const next = ending.status === "timed_out" && step(trail, move, undo);
    if (!next) return fault("illegal_move", `${move} is not legal there.`, player, seq);

    [trail, lastMs] = [next, ms];
    const position = trail.at(-1)!;
    if (position.founded.length > ending.best) ending = { ...ending, best: position.founded.length, best_ms: ms };
    const isStuck = !mayUndo(trail, undo) && !BOARD_MOVES.some((each) => after(position, each));
    if (position.founded.length === 52) ending.status = "won";
    else if (move === "stop" || seq === MAX_MOVES || isStuck) ending.status = "stopped";
  }
  return ending;
}

function step(trail: Position[], move: string, undo: string): Position[] | false {
  if (move === "stop") return trail;
  if (move === "undo") return mayUndo(trail, undo) && trail.slice(0, -1);
  if (move === "restart") return undo === "full" && trail.length > 1 && trail.slice(0, 1);
  const next = after(trail.at(-1)!, move);
  return next ? [...trail, next] : false;
}

function mayUndo(trail: Position[], undo: string): boolean {
  return undo !== "off" && trail.length > 1 && (undo === "full" || !revealsACard(trail.at(-2)!, trail.at(-1)!));
}
