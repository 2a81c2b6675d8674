import { ed25519 } from "@noble/curves/ed25519.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";

import { DuchessError } from "../errors.js";
import type { KeySet, Replay, Verdict } from "../types.js";
import { findProblems } from "./judge.js";

export type OfflineVerdict = Omit<Verdict, "caveats">;

const FORMAT = "duchess-replay/1";

/**
 * Check a replay's moves, results and signature, with no server. `keys` is what /api/v1/keys gives.
 * Display the same object that you verified, because another parser may read a file with duplicate keys differently.
 */
export function verifyReplay(replay: unknown, keys: KeySet = { keys: [] }): OfflineVerdict {
  if (!isReplay(replay)) throw new DuchessError(`That is not a whole replay in the format ${FORMAT}. Give the parsed JSON.`);
  const [problems, signature] = [findProblems(replay), checkSignature(replay, keys)];
  return { verified: !problems.length && signature === "good", legal: !problems.length, signature, problems };
}

function checkSignature({ signature, ...signed }: Replay, { keys }: KeySet): Verdict["signature"] {
  if (signature === undefined || signature === null) return "none";
  if (typeof signature.kid !== "string" || typeof signature.ed25519 !== "string") return "bad";
  const key = keys.find(({ kid, crv }) => kid === signature.kid && crv === "Ed25519");
  if (!key) return "unknown_key";
  try {
    const isGood = ed25519.verify(fromBase64Url(signature.ed25519), utf8ToBytes(canonicalize(signed)!), fromBase64Url(key.x), { zip215: false });
    return isGood ? "good" : "bad";
  } catch {
    return "bad";
  }
}

const fromBase64Url = (text: string) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));

function isReplay(value: any): value is Replay {
  const isText = (each: unknown) => typeof each === "string";
  const isMove = (entry: unknown) => Array.isArray(entry) && entry.length === 2 && isText(entry[0]) && Number.isInteger(entry[1]);
  const isPlayer = (player: any) =>
    player?.user && isText(player.status) && [player.place, player.best, player.best_ms].every(Number.isInteger) && Array.isArray(player.moves) && player.moves.every(isMove);
  return (
    value?.format === FORMAT &&
    ["duchess", "demon"].includes(value.variant) &&
    ["full", "safe", "off"].includes(value.undo) &&
    [value.seed, value.commitment].every(isText) &&
    Number.isInteger(value.ended_ms) &&
    Array.isArray(value.players) && value.players.length >= 1 && value.players.length <= 64 && value.players.every(isPlayer)
  );
}
