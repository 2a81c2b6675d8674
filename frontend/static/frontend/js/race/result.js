// Shows a race's result.

import { byId, setText, showCaveats, setVisibility, verbatim } from "../lib/dom.js";
import { duration, exactTime } from "../lib/format.js";
import { gettext, ngettext, withNodes } from "../lib/i18n.js";
import { displayName, isolatedName } from "../lib/names.js";
import { showStandings } from "../lib/standings.js";
import { onRaceClock } from "../live/race-state.js";
import { wasInterrupted } from "./interruption.js";

/** @import { Race } from "../lib/types.js" */
/** @import { ShownResult } from "../lib/standings.js" */
/** @import { Kind } from "./kind.js" */

/**
 * @param {Race} race
 * @param {Kind} kind
 * @param {{lateMoves: number, wasRated: boolean}} seen  `lateMoves` counts the viewer's moves that never reached the
 *   server. `wasRated` is true if this page saw an outage make the race unrated.
 */
export function showResult(race, kind, { lateMoves, wasRated }) {
  const myId = kind.page.me?.id;
  const { results, caveats, headline: kindHeadline, summary } = kind.outcome(race);
  const firsts = results.filter(({ place }) => place === 1);
  const [winner] = firsts;
  const isMine = firsts.length === 1 && winner.user.id === myId && !winner.tag;
  const specialHeadline = kindHeadline || qualifiedHeadline(race, winner, myId);
  byId("result-title").replaceChildren(...(specialHeadline ? [specialHeadline] : headline(results, firsts, isMine)));
  setText(byId("result-line"), summary ?? describeWinningResult(winner, results));
  byId("result").classList.toggle("untimed", !kind.isTimed);
  showStandings(byId("standings"), results, myId);
  showCaveats(caveats);

  const havePlayed = race.players.some(({ user }) => user.id === myId);
  fitToScreen(results.length, havePlayed);
  const late = lateMoves ? ngettext("Your last %(count)s move did not reach the server in time.", "Your last %(count)s moves did not reach the server in time.", lateMoves) : "";
  setText(byId("ending-line"), `${whyItEnded(race, results, myId)} ${late}`.trim());
  setText(byId("held-line"), heldLine(race, myId));
  document.getElementById("contest-offer")?.toggleAttribute("hidden", race.seats > 1);
  const isOpen = !race.deal.sealed;
  const unrated = wasRated ? gettext("The site was away, so this race is no longer rated.") : wasInterrupted(race) && kind.mentionsRating(race) ? gettext("This race changes no rating.") : "";
  setText(byId("rating-line"), race.rated ? `${ratingLine(race, myId)} ${gettext("A rematch is not rated.")}` : unrated);
  setVisibility({
    laurels: isMine && !specialHeadline && (winner.status === "won" || results.length > 1),
    "ending-line": byId("ending-line").textContent,
    "held-line": byId("held-line").textContent,
    "rating-line": (race.rated || unrated) && havePlayed,
    "to-replay": isOpen,
    findings: isOpen,
    "to-review": isOpen,
    story: isOpen,
    "still-sealed": !isOpen,
  });
}

/**
 * @param {ShownResult} winner
 * @param {ShownResult[]} results
 */
function describeWinningResult({ status, best, best_ms }, results) {
  if (!best_ms) return best ? ngettext("%(count)s card, all up before the clock started.", "%(count)s cards, all up before the clock started.", best) : gettext("No card was played up.");
  const isOnTime = status !== "won" && results.some((other) => other.best === best && other.best_ms > best_ms);
  const time = exactTime(best_ms);
  const result = status === "won" ? gettext("All 52 cards in %(time)s.", { time }) : ngettext("%(count)s card in %(time)s.", "%(count)s cards in %(time)s.", best, { time });
  return isOnTime ? `${result} ${gettext("Level on cards, so the earlier time wins.")}` : result;
}

/**
 * Show the standings large and in columns on a wide screen, for a projector, if they are long or the viewer is a
 * spectator.
 * @param {number} count
 * @param {boolean} havePlayed
 */
function fitToScreen(count, havePlayed) {
  const columns = count <= 8 ? 1 : count <= 20 ? 2 : count <= 42 ? 3 : 4;
  const { classList, style } = byId("result");
  classList.toggle("projected", count > (havePlayed ? 6 : 1));
  classList.toggle("in-columns", columns > 1);
  style.setProperty("--columns", String(columns));
  style.setProperty("--rows", String(Math.ceil(count / columns)));
}

/**
 * Return the headline for a result that is not a plain win or loss, and otherwise an empty string.
 * @param {Race} race
 * @param {ShownResult} winner
 * @param {string | undefined} myId
 */
function qualifiedHeadline(race, winner, myId) {
  if (race.players.some(({ user }) => user.id === myId && race.removed.includes(user.id))) return gettext("The host removed you");
  const help = race.caveats.find(({ code }) => code === "copied_moves" || code === "hints");
  return help && winner.status === "won" ? gettext("Cleared, with %(help)s", { help: help.label }) : "";
}

/**
 * Explain why the viewer's game timed out before the time limit. Return an empty string if it did not.
 * @param {Race} race
 * @param {ShownResult[]} results
 * @param {string | undefined} myId
 */
function whyItEnded(race, results, myId) {
  if (!results.some(({ user, status, tag }) => user.id === myId && !tag && status === "timed_out")) return "";
  const deadline = onRaceClock(race, Date.parse(race.ends_at ?? ""));
  if ((race.ended_ms ?? 0) < deadline) return gettext("The race ended because a player had finished, and nobody moved for %(time)s.", { time: duration(race.idle_s) });
  const wasCutByAWin = race.players.some(({ status, best_ms }) => status === "won" && best_ms + race.grace_s * 1000 < race.time_limit_s * 1000);
  return wasCutByAWin ? gettext("The time left after the first win ran out.") : "";
}

/**
 * @param {ShownResult[]} results
 * @param {ShownResult[]} firsts
 * @param {boolean} isMine
 */
function headline(results, firsts, isMine) {
  const [winner] = firsts;
  if (firsts.length > 1) return [gettext("A dead heat")];
  if (results.length === 1 && winner.status !== "won") return [gettext("Game over")];
  if (winner.tag) return [gettext("The ghost won")];
  return isMine ? [gettext("You won!")] : withNodes(gettext("%(name)s won"), { name: verbatim(displayName(winner.user)) });
}

/**
 * @param {Race} race
 * @param {string | undefined} myId
 */
function ratingLine({ rating_changes, players }, myId) {
  const change = rating_changes.find(({ user }) => user === myId);
  if (change) {
    const gain = change.after - change.before;
    return gettext("Your rating is now %(rating)s (%(change)s).", { rating: change.after, change: (gain < 0 ? "−" : "+") + Math.abs(gain) });
  }
  if (players.some(({ held, place }) => held && place === 1)) return gettext("Ratings are unchanged: the winning result is held.");
  return players.some(({ best }) => best) ? gettext("Ratings are unchanged: you two have met too often lately.") : gettext("Ratings are unchanged: nobody played a card.");
}

/**
 * @param {Race} race
 * @param {string | undefined} myId
 */
function heldLine({ players }, myId) {
  const player = players.find(({ user, held }) => held && user.id === myId) ?? players.find(({ held }) => held);
  if (!player) return "";
  const why = player.held === "pace" ? gettext("It was played faster than a person can see new cards and use them.") : gettext("That was a moderator’s decision.");
  const held = player.user.id === myId
    ? gettext("Your result is held: it can gain no rating, best time or place on the daily table.")
    : gettext("%(name)s’s result is held: it can gain no rating, best time or place on the daily table.", { name: isolatedName(player.user) });
  return [held, why, gettext("A moderator can release it.")].join(" ");
}
