// The solver's findings, on the result and replay pages.

import { cardElement } from "../board/cards.js";
import { api, keepTrying } from "./api.js";
import { byId, element, nameOf, setText } from "./dom.js";
import { cardName } from "./format.js";

/** @import { Analysis } from "./types.js" */

/** @type {Record<string, string>} */
const VERDICTS = { win: "Can win", loss: "Cannot win", unknown: "Not sure" };

/** @param {number} rate */
const percent = (rate) => (rate < 0.01 ? "under 1%" : `${Math.round(rate * 100)}%`);

/**
 * Waits until it has been worked out. If it cannot be, the page says so.
 * @param {string} raceId
 * @returns {Promise<Analysis | null>}
 */
export function fetchAnalysis(raceId) {
  const ask = () => api("GET", `/races/${raceId}/analysis`).then((answer) => (answer.players ? answer : null));
  return keepTrying(ask).catch((error) => {
    setText(byId("deal-verdict"), error.message);
    return null;
  });
}

/**
 * @param {Analysis} analysis
 * @param {string} raceId
 * @param {string[]} statuses  Of the players, in the same order.
 */
export function showAnalysis(analysis, raceId, statuses) {
  const { winnable, bases, base_cards, blind_wins, blind_win_rate } = analysis;
  const verdict = { true: "This deal can be won.", false: "This deal cannot be won.", null: "We are not sure whether this deal can be won." };
  const hasBases = Object.keys(bases).length > 0;
  const blind = hasBases
    ? "Under each base: whether perfect play can win from it, and how often a plain player, who cannot see the stock, does."
    : winnable === false ? "" : `A plain player, who cannot see the hidden cards, wins it ${percent(blind_win_rate)} of the time.`;
  setText(byId("deal-verdict"), `${verdict[`${winnable}`]} ${blind}`);

  byId("bases").replaceChildren(...Object.entries(bases).map(([fan, outcome]) => {
    const card = cardElement(base_cards[fan]);
    Object.assign(card, { role: "img", ariaLabel: cardName(base_cards[fan]) });
    const odds = outcome === "loss" ? [] : [element("span", "", "Plain player:"), element("span", "", percent(blind_wins[fan]))];
    return element("li", outcome, card, element("b", "", VERDICTS[outcome]), ...odds);
  }));
  byId("turning-points").replaceChildren(...analysis.players.map((player, index) => {
    const words = element("small", "", turningPoint(player, statuses[index]));
    const name = nameOf(player.user);
    name.append(words);
    const row = element("li", "", name);
    const seq = player.lost_at ?? player.winnable_until;
    if (seq && statuses[index] !== "won") {
      const href = `/races/${raceId}/replay?player=${index}&move=${seq}`;
      row.append(Object.assign(element("a", "button", "Show"), { href, ariaLabel: `Show move ${seq} of ${player.user.name}` }));
    }
    return row;
  }));
  byId("watch-line").hidden = !analysis.line;
}

/**
 * @param {Analysis["players"][number]} player
 * @param {string} status
 */
function turningPoint({ winnable_until: until, lost_at: lost, ended_winnable }, status) {
  if (status === "won") return "Found a win.";
  if (ended_winnable) return "A win was still there when the game ended.";
  if (lost === 0) return "There was no win to find.";
  const there = until === null ? "" : `A win was there ${until ? `after move ${until}` : "at the deal"}. `;
  if (lost === null) return `${there}Not sure${there && " after that"}: the search ran out.`;
  if (until !== null && lost === until + 1) return `Move ${lost} lost it. Until then, a win was there.`;
  return `${there}It was gone after move ${lost}.`;
}
