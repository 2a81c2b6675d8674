// Asking for a race's analysis, and showing what it says of the deal.

import { cardElement } from "../board/cards.js";
import { api, keepTrying } from "../lib/api.js";
import { byId, element, setText } from "../lib/dom.js";
import { cardName, percent } from "../lib/format.js";

/** @import { Analysis, Review } from "../lib/types.js" */

/** @type {Record<string, string>} */
const VERDICTS = { win: "Can win", loss: "Cannot win", unknown: "Not sure" };

/**
 * Waits until it has been worked out. If it cannot be, the page says so.
 * @param {string} raceId
 * @param {(reviews: Review[]) => void} [onReviews]  Given those that are ready meanwhile.
 * @returns {Promise<Analysis | null>}
 */
export function fetchAnalysis(raceId, onReviews) {
  const ask = async () => {
    const answer = await api("GET", `/races/${raceId}/analysis`);
    if (answer.reviews) onReviews?.(answer.reviews);
    return answer.players ? answer : null;
  };
  return keepTrying(ask).catch((error) => {
    setText(byId("deal-verdict"), error.message);
    return null;
  });
}

/** @param {Analysis} analysis */
export function showDeal(analysis) {
  const { winnable, bases, base_cards, blind_wins, blind_win_rate } = analysis;
  const verdict = { true: "This deal can be won.", false: "This deal cannot be won.", null: "We are not sure whether this deal can be won." };
  const hasBases = Object.keys(bases).length > 0;
  const blind = hasBases
    ? "Under each base: whether perfect play can win from it, and how often a plain player, who cannot see the stock, does."
    : winnable === false ? "" : `A plain player, who cannot see the hidden cards, wins it ${percent(100 * blind_win_rate)} of the time.`;
  setText(byId("deal-verdict"), `${verdict[`${winnable}`]} ${blind}`);

  byId("bases").replaceChildren(...Object.entries(bases).map(([fan, outcome]) => {
    const card = cardElement(base_cards[fan]);
    Object.assign(card, { role: "img", ariaLabel: cardName(base_cards[fan]) });
    const odds = outcome === "loss" ? [] : [element("span", "", "Plain player:"), element("span", "", percent(100 * blind_wins[fan]))];
    return element("li", outcome, card, element("b", "", VERDICTS[outcome]), ...odds);
  }));
  byId("watch-line").hidden = !analysis.line;
}
