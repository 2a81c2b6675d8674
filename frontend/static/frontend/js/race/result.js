// How the race came out.

import { fetchAnalysis, showAnalysis } from "../lib/analysis.js";
import { byId, element, setText } from "../lib/dom.js";
import { exactTime, plural } from "../lib/format.js";
import { showStandings } from "../lib/standings.js";

/** @import { Player, Race } from "../lib/types.js" */

/**
 * @param {Race} race
 * @param {string | undefined} myId
 */
export function showResult(race, myId) {
  const firsts = race.players.filter(({ place }) => place === 1);
  const [{ status, best, best_ms }] = firsts;
  byId("result-title").replaceChildren(...headline(race, firsts, myId));
  byId("laurels").hidden = !(firsts.length === 1 && firsts[0].user.id === myId && (status === "won" || race.players.length > 1));
  const feat = status === "won" ? "All 52 cards" : plural(best, "card");
  setText(byId("result-line"), best_ms ? `${feat} in ${exactTime(best_ms)}.` : "No card was played up.");
  showStandings(byId("standings"), race.players, myId);
  const statuses = race.players.map((player) => player.status);
  fetchAnalysis(race.id).then((analysis) => showAnalysis(analysis, race.id, statuses));
}

/**
 * @param {Race} race
 * @param {Player[]} firsts
 * @param {string | undefined} myId
 */
function headline(race, firsts, myId) {
  const [{ user, status }] = firsts;
  if (firsts.length > 1) return ["A dead heat"];
  if (race.players.length === 1 && status !== "won") return ["Game over"];
  return user.id === myId ? ["You won!"] : [element("bdi", "", user.name), " won"];
}
