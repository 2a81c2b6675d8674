// Names cards and the two games. Each rank has its own phrases, because in many languages the article depends on it.

import { fillIn, gettext, pgettext } from "./i18n.js";
import { rankSign } from "./preferences.js";

/** @type {Record<string, string>} */
const SUITS = { C: gettext("clubs"), D: gettext("diamonds"), H: gettext("hearts"), S: gettext("spades") };

/** @type {Record<string, {rank: string, name: string, withArticle: string, signWithArticle: string}>} */
const PHRASES = {
  A: { rank: gettext("Ace"), name: gettext("Ace of %(suit)s"), withArticle: gettext("the Ace of %(suit)s"), signWithArticle: pgettext("Ace, printed as A♣", "the %(card)s") },
  J: { rank: gettext("Jack"), name: gettext("Jack of %(suit)s"), withArticle: gettext("the Jack of %(suit)s"), signWithArticle: pgettext("Jack, printed as J♣", "the %(card)s") },
  Q: { rank: gettext("Queen"), name: gettext("Queen of %(suit)s"), withArticle: gettext("the Queen of %(suit)s"), signWithArticle: pgettext("Queen, printed as Q♣", "the %(card)s") },
  K: { rank: gettext("King"), name: gettext("King of %(suit)s"), withArticle: gettext("the King of %(suit)s"), signWithArticle: pgettext("King, printed as K♣", "the %(card)s") },
};
const NUMBER_PHRASES = { name: gettext("%(number)s of %(suit)s"), withArticle: gettext("the %(number)s of %(suit)s"), signWithArticle: pgettext("number card, printed as 9♣", "the %(card)s") };

/** @param {string} suit  The variation selector stops phones from drawing it as an emoji. */
export const suitSign = (suit) => `${"♣♦♥♠"["CDHS".indexOf(suit)]}\uFE0E`;

/** @param {string} rank */
export const rankName = (rank) => PHRASES[rank]?.rank ?? rank.replace("T", "10");

/**
 * @param {string} card
 * @param {keyof typeof NUMBER_PHRASES} form
 */
function phrase([rank, suit], form) {
  const sign = rankSign(rank) + suitSign(suit);
  return fillIn((PHRASES[rank] ?? NUMBER_PHRASES)[form], { number: rankName(rank), suit: SUITS[suit], card: sign });
}

/** @param {string} card  It is named as in "9 of clubs". */
export const cardName = (card) => phrase(card, "name");

/** @param {string} card  It is named as in "the 9 of clubs". */
export const theCard = (card) => phrase(card, "withArticle");

/** @param {string} card  It is named as in "the 9♣". */
export const theCardSign = (card) => phrase(card, "signWithArticle");

/** @param {string} variant */
export const variantName = (variant) => (variant === "demon" ? pgettext("game", "Demon") : pgettext("game", "Duchess"));
