// Turns a seed into the order of the cards. docs/rules.md defines both shuffles.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

import { mersenneTwister } from "./mersenne.js";

export const RANKS = "A23456789TJQK";
const DECK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const FIRST_MERSENNE_NUMBER = 32_000n;

const hash = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

export const commitmentTo = (variant: string, seed: string) => hash(`duchess-race/1:${variant}:${seed}`);

export const isSeed = (seed: string) => /^[^\p{Cc}\p{Cs}]{1,128}$/u.test(seed) && /^(?!pysol:)|^pysol:[1-9][0-9]{0,19}$/.test(seed);

/** Return the cards in the order they are dealt: reserve, foundation (in Demon), tableau, stock. */
export function shuffled(variant: string, seed: string): string[] {
  if (!seed.startsWith("pysol:")) {
    return DECK.map((card) => hash(`${seed}:${card}`) + card).sort().map((keyed) => keyed.slice(-2));
  }
  // PySolFC deals the same piles in another order.
  const cards = pysolOrder(BigInt(seed.slice("pysol:".length)));
  if (variant === "duchess") return [...[0, 1, 2, 3].flatMap((fan) => [0, 4, 8].map((row) => cards[fan + row])), ...cards.slice(12)];
  return [...cards.slice(1, 14), cards[0], ...cards.slice(14, 18).reverse(), ...cards.slice(18)];
}

function pysolOrder(game: bigint): string[] {
  const isOld = game < FIRST_MERSENNE_NUMBER;
  const deck = isOld ? [...DECK] : [..."CSHD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const random = mersenneTwister(game);
  let state = Number(game);
  for (let last = deck.length - 1; last > 0; last--) {
    if (isOld) state = (214_013 * state + 2_531_011) % 2 ** 31;
    const other = isOld ? (state >> 16) % (last + 1) : Math.floor(random() * (last + 1));
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck.reverse();
}
