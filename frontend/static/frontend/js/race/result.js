// How the race came out.

import { fetchAnalysis, showAnalysis } from "../lib/analysis.js";
import { byId, element, setText, showOnly } from "../lib/dom.js";
import { exactTime, plural } from "../lib/format.js";
import { share } from "../lib/sharing.js";
import { byStanding, showStandings } from "../lib/standings.js";

/** @import { GhostRun, PageData, Race, Result } from "../lib/types.js" */

/**
 * @param {Race} race
 * @param {PageData} page
 * @param {GhostRun | null} ghost
 */
export function showResult(race, page, ghost) {
  const myId = page.me?.id;
  const results = ghost ? placed([race.players[0], { ...ghost, isGhost: true }]) : race.players;
  const firsts = results.filter(({ place }) => place === 1);
  const [winner] = firsts;
  const isMine = firsts.length === 1 && winner.user.id === myId && !("isGhost" in winner);
  byId("result-title").replaceChildren(...headline(results, firsts, isMine));
  const feat = winner.status === "won" ? "All 52 cards" : plural(winner.best, "card");
  setText(byId("result-line"), winner.best_ms ? `${feat} in ${exactTime(winner.best_ms)}.` : "No card was played up.");
  showStandings(byId("standings"), results, myId);

  const havePlayed = race.players.some(({ user }) => user.id === myId);
  const isOpen = !race.deal.sealed;
  setText(byId("rating-line"), ratingLine(race, myId));
  showOnly({
    laurels: isMine && (winner.status === "won" || results.length > 1),
    "rating-line": race.rated && havePlayed,
    challenge: havePlayed && isOpen && race.seats === 1 && !race.practice,
    "to-replay": isOpen,
    findings: isOpen,
    "still-sealed": !isOpen,
  });
  byId("challenge").onclick = () => offerChallenge(new URL(`/challenge/${race.id}/${myId}`, page.link).href);
  const statuses = race.players.map((player) => player.status);
  if (isOpen) fetchAnalysis(race.id).then((analysis) => showAnalysis(analysis, race.id, statuses));
}

/**
 * @template {Result} R
 * @param {R[]} results
 */
function placed(results) {
  return results.map((result) => ({ ...result, place: 1 + results.filter((other) => byStanding(other, result) < 0).length }));
}

/**
 * @param {Result[]} results
 * @param {Result[]} firsts
 * @param {boolean} isMine
 */
function headline(results, firsts, isMine) {
  const [winner] = firsts;
  if (firsts.length > 1) return ["A dead heat"];
  if (results.length === 1 && winner.status !== "won") return ["Game over"];
  if ("isGhost" in winner) return ["The ghost won"];
  return isMine ? ["You won!"] : [element("bdi", "", winner.user.name), " won"];
}

/**
 * @param {Race} race
 * @param {string | undefined} myId
 */
function ratingLine({ rating_changes, players }, myId) {
  const change = rating_changes.find(({ user }) => user === myId);
  if (change) {
    const gain = change.after - change.before;
    return `Your rating is now ${change.after} (${gain < 0 ? "−" : "+"}${Math.abs(gain)}).`;
  }
  const reason = players.some(({ best }) => best) ? "you two have met too often lately" : "nobody played a card";
  return `Ratings are unchanged: ${reason}.`;
}

/** @param {string} link */
function offerChallenge(link) {
  byId("challenge-link", HTMLInputElement).value = link;
  byId("challenge-box").hidden = false;
  share(link);
}
