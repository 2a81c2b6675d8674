// The rules that are needed to verify a replay. Tests check them against the server's engine.

import { RANKS, shuffled } from "./deal.js";

export interface Position {
  isDemon: boolean;
  /** The piles r1 to r4, t1 to t4 and w, each with its bottom card first. */
  piles: Record<string, string[]>;
  /** The undrawn cards, in the order they will be drawn. */
  stock: string[];
  /** The cards on the foundations, in the order they were played. The first one sets the base. */
  founded: string[];
  redeals: number;
}

const FANS = ["r1", "r2", "r3", "r4"];
const PILES = ["t1", "t2", "t3", "t4"];
export const BOARD_MOVES = ["draw", "redeal", ...[...FANS, ...PILES, "w"].flatMap((source) => ["f", ...PILES].map((target) => `${source}-${target}`))];

const isRed = (card: string) => "DH".includes(card[1]);
const rankAbove = (card: string, steps: number) => RANKS[(RANKS.indexOf(card[0]) + steps) % RANKS.length];

export function opening(variant: string, seed: string): Position {
  const [isDemon, cards] = [variant === "demon", shuffled(variant, seed)];
  const fans = FANS.map((name, index) => [name, cards.splice(0, isDemon ? (index ? 0 : 13) : 3)]);
  const founded = cards.splice(0, Number(isDemon));
  const piles = Object.fromEntries([...fans, ...PILES.map((name) => [name, cards.splice(0, 1)]), ["w", []]]);
  return { isDemon, piles, stock: cards, founded, redeals: isDemon ? Infinity : 1 };
}

/** Return the position after a board move, or undefined if the move is not legal. */
export function after(position: Position, move: string): Position | undefined {
  const { isDemon, piles, stock, founded, redeals } = position;
  const [source, target] = move.split("-");
  if (!founded.length && !(FANS.includes(source) && target === "f")) return undefined;
  if (move === "draw") {
    const count = isDemon ? 3 : 1;
    return stock.length ? { ...position, stock: stock.slice(count), piles: { ...piles, w: [...piles.w, ...stock.slice(0, count)] } } : undefined;
  }
  if (move === "redeal") {
    const may = !stock.length && piles.w.length && redeals;
    return may ? { ...position, stock: piles.w, piles: { ...piles, w: [] }, redeals: redeals - 1 } : undefined;
  }

  const isWholePile = PILES.includes(source) && target !== "f";
  const carried = isWholePile ? piles[source] : piles[source].slice(-1);
  if (!carried.length || source === target || !fits(position, source, carried[0], target)) return undefined;
  const next = { ...piles, [source]: piles[source].slice(0, -carried.length) };
  if (isDemon && PILES.includes(source) && !next[source].length) [next[source], next.r1] = [next.r1.slice(-1), next.r1.slice(0, -1)];
  if (target === "f") return { ...position, piles: next, founded: [...founded, ...carried] };
  return { ...position, piles: { ...next, [target]: [...piles[target], ...carried] } };
}

function fits({ piles, founded }: Position, source: string, card: string, target: string): boolean {
  if (target === "f") return !founded.length || card[0] === rankAbove(founded[0], founded.filter((each) => each[1] === card[1]).length);
  const top = piles[target].at(-1);
  if (top) return top[0] === rankAbove(card, 1) && isRed(top) !== isRed(card);
  return FANS.includes(source) || (source === "w" && FANS.every((fan) => !piles[fan].length));
}

/** Return whether the move between two positions drew or uncovered a face-down card. */
export function revealsACard(before: Position, next: Position): boolean {
  const [had, has] = [before.piles.r1.length, next.piles.r1.length];
  return next.stock.length < before.stock.length || (before.isDemon && has > 0 && has < had);
}
