// Describes the verdict of verifying a replay.

import { listOf } from "./format.js";
import { gettext } from "./i18n.js";
import { isolatedName } from "./names.js";

/** @import { Caveat, Result } from "./types.js" */

/** @type {Record<string, string>} */
const EXPLANATION_BY_SIGNATURE = {
  good: gettext("Every move was legal on the committed deal, and timed by the server. That does not show that a player had no help."),
  bad: gettext("The moves are legal, but the file was changed after it was signed."),
  unknown_key: gettext("The moves are legal, but this site did not sign it. Its names and times are unchecked: try the site where it was raced."),
  none: gettext("The moves are legal, but the file is not signed, so anyone could have written its names and times."),
};

/**
 * @param {{signature: string, problems: {player: number | null, seq: number | null, detail: string}[]}} verdict
 * @param {Result[]} players
 */
export function explainVerdict({ signature, problems: [fault] }, players) {
  if (!fault) return EXPLANATION_BY_SIGNATURE[signature];
  if (fault.player === null) return fault.detail;
  const user = players[fault.player]?.user;
  const name = user?.name ? isolatedName(user) : gettext("Player %(number)s", { number: fault.player + 1 });
  return fault.seq ? gettext("%(name)s, move %(seq)s: %(fault)s", { name, seq: fault.seq, fault: fault.detail }) : gettext("%(name)s: %(fault)s", { name, fault: fault.detail });
}

/** @param {{verified: boolean, caveats: Caveat[]}} verdict */
export function verdictHeadline({ verified, caveats }) {
  if (!verified) return gettext("Not verified");
  // Hints and copied moves change what "won" means, so they go in the headline and not only among the caveats.
  const assistance = caveats.filter(({ code }) => code === "copied_moves" || code === "hints");
  return assistance.length ? gettext("✓ Verified, with %(help)s", { help: listOf(assistance.map(({ label }) => label)) }) : gettext("✓ Verified");
}
