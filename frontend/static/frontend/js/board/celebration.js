// Celebrates a cleared board: the 52 cards leave the foundations one by one, and settle in an arch for each suit.

import { preferences } from "../lib/preferences.js";

/** @import { BoardView } from "./board.js" */

const SPREAD_DEGREES = 56;
const SUIT_LENGTH = 13;
const FLIGHT_MS = 1100;
const BETWEEN_CARDS_MS = 35;

/**
 * Spread the cards, and keep them so until the signal is aborted. With reduced motion they are just laid out.
 * @param {BoardView} view  It must show a cleared board.
 * @param {AbortSignal} signal
 */
export function celebrate(view, signal) {
  const cards = /** @type {HTMLElement[]} */ ([...view.root.querySelectorAll("[data-pile^=f] .card")]);
  view.root.classList.add("celebrating");
  arrange(view.root, cards);
  if (!preferences.still) {
    cards.forEach((card, index) => {
      const spin = `${card.style.transform} translateY(-70%) rotate(${index % 2 ? 200 : -200}deg) scale(1.25)`;
      const timing = { duration: FLIGHT_MS, delay: 300 + (cards.length - index) * BETWEEN_CARDS_MS, easing: "ease-in-out" };
      card.animate([{ transform: "none" }, { transform: spin, offset: 0.6 }, {}], { ...timing, fill: "backwards" });
    });
  }
  const observer = new ResizeObserver(() => {
    view.fit();
    arrange(view.root, cards);
  });
  observer.observe(view.root);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    view.root.classList.remove("celebrating");
    for (const card of cards) {
      card.style.transform = "";
      for (const flight of card.getAnimations()) flight.cancel();
    }
  });
}

/**
 * @param {HTMLElement} board
 * @param {HTMLElement[]} cards
 */
function arrange(board, cards) {
  const { offsetWidth: width, offsetHeight: height } = cards[0];
  const halfSpread = (SPREAD_DEGREES * Math.PI) / 360;
  const radius = Math.min(board.clientWidth / 2 - width * 0.8, width * 2.8) / Math.sin(halfSpread);
  const sag = radius * (1 - Math.cos(halfSpread));
  const betweenSuits = Math.max(Math.min((board.clientHeight * 0.5 - height - sag) / 3, height * 0.6), height * 0.26);
  cards.forEach((card, index) => {
    const pile = /** @type {HTMLElement} */ (card.parentElement);
    const radians = halfSpread * ((2 * (index % SUIT_LENGTH)) / (SUIT_LENGTH - 1) - 1);
    const x = board.clientWidth / 2 + radius * Math.sin(radians) - pile.offsetLeft - width / 2;
    const y = radius * (1 - Math.cos(radians)) + betweenSuits * Math.floor(index / SUIT_LENGTH) - pile.offsetTop;
    card.style.transform = `translate(${x}px, ${y}px) rotate(${radians}rad)`;
  });
}
