// Builds a card's picture from the page's SVG sprite.

import { element, svg } from "../lib/dom.js";

/**
 * @param {string} id
 * @param {string} transform
 */
const shape = (id, transform, className = "") =>
  svg("use", { href: `#${id}`, ...(transform && { transform }), class: className });

/** @param {...SVGElement} shapes */
const picture = (...shapes) => svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, ...shapes);

/** @param {string | null} card  Null for a card's back. */
export function cardElement(card) {
  if (!card) return element("span", "card back", picture(shape("coronet", "translate(23 50) scale(.9)")));
  const [rank, suit] = card;
  const art = "JQK".includes(rank)
    ? [shape(`court-${rank}`, ""), shape(`suit-${suit}`, "translate(43.6 119.5) scale(.4)", "emblem")]
    : [shape(`suit-${suit}`, "translate(20 62) scale(1.875)")];
  const face = picture(
    svg("rect", { class: "paper", width: 100, height: 140, rx: 8.5 }),
    svg("g", { class: "corner-rank" }, shape(`rank-${rank}`, "translate(11 8) scale(.86)", "rank")),
    svg("g", { class: "corner-suit" }, shape(`suit-${suit}`, "translate(60 6)")),
    svg("g", { class: "art" }, ...art),
  );
  const made = element("span", `card suit-${suit}`, face);
  made.dataset.card = card;
  return made;
}

export const redealPicture = () => picture(shape("redeal", "translate(18 36) scale(2)", "stroke"));
