// A Verdict in words.

/** @import { Result } from "./types.js" */

/** @type {Record<string, string>} */
const BY_SIGNATURE = {
  good: "Every move was legal on the committed deal, and timed by the server. That does not show that a player had no help.",
  bad: "The moves are legal, but the file was changed after it was signed.",
  unknown_key: "The moves are legal, but this site did not sign it. Try the site where it was raced.",
  none: "The moves are legal, but the file is not signed, so anyone could have written it.",
};

/**
 * @param {{signature: string, problems: {player: number | null, seq: number | null, detail: string}[]}} verdict
 * @param {Result[]} players
 */
export function explainVerdict({ signature, problems: [fault] }, players) {
  if (!fault) return BY_SIGNATURE[signature];
  if (fault.player === null) return fault.detail;
  const who = players[fault.player]?.user.name ?? `Player ${fault.player + 1}`;
  return `\u2068${who}\u2069${fault.seq ? `, move ${fault.seq}` : ""}: ${fault.detail}`;
}
