// A card's picture, put together from the page's sprite.

import { element, svg } from "../lib/dom.js";

/** @type {Record<string, string>} */
const HEADWEAR = { J: "cap", Q: "coronet", K: "crown" };

/**
 * @param {string} id
 * @param {string} transform
 */
const shape = (id, transform, className = "") =>
  svg("use", { href: `#${id}`, transform, class: className });

/** @param {...SVGElement} shapes */
const picture = (...shapes) => svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, ...shapes);

/** @param {string | null} card  Null for a card's back. */
export function cardElement(card) {
  if (!card) return element("span", "card back", picture(shape("coronet", "translate(23 50) scale(.9)")));
  const [rank, suit] = card;
  const middle = HEADWEAR[rank]
    ? [
        shape(HEADWEAR[rank], "translate(23 50) scale(.9)", "headwear"),
        shape(`suit-${suit}`, "translate(30 90) scale(1.25)"),
      ]
    : [shape(`suit-${suit}`, "translate(20 62) scale(1.875)")];
  const face = picture(
    shape(`rank-${rank}`, "translate(11 8) scale(.86)", "rank"),
    shape(`suit-${suit}`, "translate(60 6)"),
    ...middle,
  );
  const made = element("span", `card suit-${suit}`, face);
  made.dataset.card = card;
  return made;
}

export const redealPicture = () => picture(shape("redeal", "translate(18 36) scale(2)", "stroke"));
