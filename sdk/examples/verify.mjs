// Checks the shuffle, the commitment and the signature against the test vectors:
//   node verify.mjs ../../docs/vectors.json
import assert from "node:assert/strict";
import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

/** @param {string} text */
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** @param {string} seed */
function shuffle(seed) {
  const deck = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  return deck.sort((a, b) => (sha256(`${seed}:${a}`) < sha256(`${seed}:${b}`) ? -1 : 1));
}

/**
 * Serialize a value by RFC 8785: keys sorted by UTF-16 code unit, no spaces, and JavaScript's own escapes.
 * @param {any} value
 * @returns {string}
 */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/**
 * @param {any} replay
 * @param {any[]} keys
 */
function isSigned({ signature, ...signed }, keys) {
  const key = createPublicKey({ key: keys.find(({ kid }) => kid === signature.kid), format: "jwk" });
  return verify(null, Buffer.from(canonical(signed)), key, Buffer.from(signature.ed25519, "base64url"));
}

const { deals, replay, keys } = JSON.parse(readFileSync(process.argv[2], "utf8"));
for (const { variant, seed, commitment, layout } of deals) {
  assert.equal(sha256(`duchess-race/1:${variant}:${seed}`), commitment);
  if (seed.startsWith("pysol:")) continue; // PySolFC's games use a different shuffle.
  const dealt = [layout.reserve, layout.foundation ?? [], layout.tableau, layout.stock].flat(2);
  assert.deepEqual(shuffle(seed), dealt);
}
assert(isSigned(replay, keys.keys));
assert(!isSigned({ ...replay, ended_ms: 1 }, keys.keys));
console.log(`${deals.length} deals and the signature agree.`);
