// Fetches a race's analysis, and shows what it says about the deal.

import { cardElement } from "../board/cards.js";
import { api, keepTrying } from "../lib/api.js";
import { cardName } from "../lib/card-names.js";
import { byId, element, setText } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { runAfter } from "../lib/timers.js";
import { listen } from "../live/events.js";

/** @import { Analysis, Review } from "../lib/types.js" */
/** @import { Listener } from "../live/events.js" */
/**
 * @typedef {object} AnalysisOptions
 * @property {(reviews: Review[]) => void} [onReviews]  Called with the players' reviews that are ready, while the rest is pending.
 * @property {AbortSignal} [signal]  Stops the requests. The promise then never settles.
 */

const ASK_EVERY_MS = 6000; // a busy server gives priority to analyses that are still being polled

/** @type {Record<string, string>} */
const VERDICTS = { win: gettext("Can win"), loss: gettext("Cannot win"), unknown: gettext("Not sure") };

/**
 * Request a race's analysis until it is complete, and again whenever the event socket reports progress.
 * @param {string} raceId
 * @param {AnalysisOptions} options
 * @returns {Promise<Analysis>}
 */
export async function awaitAnalysis(raceId, { onReviews, signal } = {}) {
  const lifetime = new AbortController();
  signal?.addEventListener("abort", () => lifetime.abort(), { signal: lifetime.signal });
  let wake = () => {};
  let reviewsHeld = 0;
  /** @type {Listener} */
  const listener = {
    topic: `analysis:${raceId}`,
    message(message) {
      if (message.type !== "analysis" || message.race !== raceId) return;
      if (message.status !== "pending" || message.reviews > reviewsHeld) wake();
    },
    online: (online) => online || wake(), // poll on each failed connection, so that the analysis arrives even where websockets are blocked
  };
  try {
    for (let isFirst = true; ; isFirst = false) {
      const news = new Promise((resolve) => {
        wake = () => resolve(null);
        runAfter(lifetime.signal, ASK_EVERY_MS, wake);
      });
      const answer = await keepTrying(() => api("GET", `/races/${raceId}/analysis`), { signal });
      if (answer.players) return answer;
      reviewsHeld = answer.reviews.length;
      onReviews?.(answer.reviews);
      if (isFirst) listen(listener, lifetime.signal);
      await news;
    }
  } finally {
    lifetime.abort();
  }
}

/**
 * Wait for a race's analysis. If it fails, show the reason on the page and return null.
 * @param {string} raceId
 * @param {AnalysisOptions} [options]
 */
export function fetchAnalysis(raceId, options) {
  return awaitAnalysis(raceId, options).catch((error) => {
    setText(byId("deal-verdict"), error.message);
    return null;
  });
}

/** @param {Analysis} analysis */
export function showDeal(analysis) {
  const { winnable, bases, base_cards, blind_wins, blind_win_rate } = analysis;
  const verdict = { true: gettext("This deal can be won."), false: gettext("This deal cannot be won."), null: gettext("We are not sure whether this deal can be won.") };
  const hasBases = Object.keys(bases).length > 0;
  const blind = hasBases
    ? gettext("Under each base: whether perfect play can win from it, and how often a plain player, who cannot see the stock, does.")
    : winnable === false ? "" : gettext("A plain player, who cannot see the hidden cards, wins it %(percent)s of the time.", { percent: percent(100 * blind_win_rate) });
  setText(byId("deal-verdict"), `${verdict[`${winnable}`]} ${blind}`);

  byId("bases").replaceChildren(...Object.entries(bases).map(([fan, outcome]) => {
    const card = cardElement(base_cards[fan]);
    Object.assign(card, { role: "img", ariaLabel: cardName(base_cards[fan]) });
    const odds = outcome === "loss" ? [] : [element("span", "", gettext("Plain player:")), element("span", "", percent(100 * blind_wins[fan]))];
    return element("li", outcome, card, element("b", "", VERDICTS[outcome]), ...odds);
  }));
  byId("watch-line").hidden = !analysis.line;
}
