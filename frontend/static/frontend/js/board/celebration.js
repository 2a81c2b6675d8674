// Celebrates a cleared board: the 52 cards leave the foundations one by one, and settle in an arch for each suit.

import { preferences } from "../lib/preferences.js";

/** @import { BoardView } from "./board.js" */

const SPREAD_DEGREES = 56;
const SUIT_LENGTH = 13;
const FAN_WIDTH = 6.6; // in card widths
const FAN_HEIGHT = 3.05; // in card heights, as is the next
const BETWEEN_SUITS = 0.5;
const MARGIN_PX = 6;
const FLIGHT_MS = 1100;
const BETWEEN_CARDS_MS = 35;

/**
 * Spread the cards, and keep them so until the signal is aborted. With reduced motion they are just laid out.
 * @param {BoardView} view  It must show a cleared board.
 * @param {AbortSignal} signal
 * @param {HTMLElement} [panel]  It covers the foot of the board, so the cards keep above it.
 */
export function celebrate(view, signal, panel) {
  const cards = /** @type {HTMLElement[]} */ ([...view.root.querySelectorAll("[data-pile^=f] .card")]);
  view.root.classList.add("celebrating");
  arrange(view.root, cards, panel);
  if (!preferences.still) {
    cards.forEach((card, index) => {
      const spin = `${card.style.transform} translateY(-70%) rotate(${index % 2 ? 200 : -200}deg) scale(1.25)`;
      const timing = { duration: FLIGHT_MS, delay: 300 + (cards.length - index) * BETWEEN_CARDS_MS, easing: "ease-in-out" };
      card.animate([{ transform: "none" }, { transform: spin, offset: 0.6 }, {}], { ...timing, fill: "backwards" });
    });
  }
  const observer = new ResizeObserver(() => {
    view.fit();
    arrange(view.root, cards, panel);
  });
  for (const box of [view.root, panel]) if (box) observer.observe(box);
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
 * @param {HTMLElement} [panel]
 */
function arrange(board, cards, panel) {
  const { offsetWidth: fullWidth, offsetHeight: fullHeight } = cards[0];
  const room = (panel?.offsetHeight ? panel.offsetTop - board.offsetTop : board.clientHeight) - 2 * MARGIN_PX;
  const scale = Math.max(Math.min(room / (fullHeight * FAN_HEIGHT), board.clientWidth / (fullWidth * FAN_WIDTH), 1), 0.4);
  const [width, height] = [fullWidth * scale, fullHeight * scale];
  const halfSpread = (SPREAD_DEGREES * Math.PI) / 360;
  const radius = (width * (FAN_WIDTH / 2 - 0.8)) / Math.sin(halfSpread);
  cards.forEach((card, index) => {
    const pile = /** @type {HTMLElement} */ (card.parentElement);
    const radians = halfSpread * ((2 * (index % SUIT_LENGTH)) / (SUIT_LENGTH - 1) - 1);
    const x = board.clientWidth / 2 + radius * Math.sin(radians);
    const y = MARGIN_PX + radius * (1 - Math.cos(radians)) + height * (0.5 + BETWEEN_SUITS * Math.floor(index / SUIT_LENGTH));
    card.style.transform = `translate(${x - pile.offsetLeft - fullWidth / 2}px, ${y - pile.offsetTop - fullHeight / 2}px) rotate(${radians}rad) scale(${scale})`;
  });
}
