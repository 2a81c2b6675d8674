// Describes the verdict of verifying a replay.

import { isolatedName } from "./format.js";

/** @import { Caveat, Result } from "./types.js" */

/** @type {Record<string, string>} */
const EXPLANATION_BY_SIGNATURE = {
  good: "Every move was legal on the committed deal, and timed by the server. That does not show that a player had no help.",
  bad: "The moves are legal, but the file was changed after it was signed.",
  unknown_key: "The moves are legal, but this site did not sign it. Its names and times are unchecked: try the site where it was raced.",
  none: "The moves are legal, but the file is not signed, so anyone could have written its names and times.",
};

/**
 * @param {{signature: string, problems: {player: number | null, seq: number | null, detail: string}[]}} verdict
 * @param {Result[]} players
 */
export function explainVerdict({ signature, problems: [fault] }, players) {
  if (!fault) return EXPLANATION_BY_SIGNATURE[signature];
  if (fault.player === null) return fault.detail;
  const name = players[fault.player]?.user.name ?? `Player ${fault.player + 1}`;
  return `${isolatedName({ name })}${fault.seq ? `, move ${fault.seq}` : ""}: ${fault.detail}`;
}

/** @param {{verified: boolean, caveats: Caveat[]}} verdict */
export function verdictHeadline({ verified, caveats }) {
  if (!verified) return "Not verified";
  // Hints and copied moves change what "won" means, so they go in the headline and not only among the caveats.
  const assistance = caveats.filter(({ code }) => code === "copied_moves" || code === "hints");
  return assistance.length ? `✓ Verified, with ${assistance.map(({ label }) => label).join(" and ")}` : "✓ Verified";
}
