// Where the piles lie. Lengths are in card widths until the last step.

export const CARD_HEIGHT = 1.4;
export const STEP = 0.44; // enough of a covered card to show its rank and suit
const GAP = 0.11;
const ASIDE = 0.16; // sets one group of piles off from the next
const PITCH = 1 + GAP;
const ROW = CARD_HEIGHT + 0.2;
const FAN = CARD_HEIGHT + 2 * STEP;
const LONG_PILE = CARD_HEIGHT + 15 * 0.37; // 16 cards, each still readable
const LARGEST_CARD_PX = 132;

/** @typedef {{x: number, y: number, room: number}} Spot  `room` is the height that it may fill. */

/**
 * The arrangement that gives the largest cards in a box of this size.
 * @param {number} width
 * @param {number} height
 * @param {boolean} mirrored  With the stock on the left.
 * @returns {{cardWidth: number, spots: Record<string, Spot>}}
 */
export function layOut(width, height, mirrored) {
  const plans = [foundationsAbove(), foundationsBeside()].map((plan) => ({
    ...plan,
    cardWidth: Math.floor(Math.min(width / plan.width, height / plan.height, LARGEST_CARD_PX)),
  }));
  const { cardWidth, places, ...plan } = plans.reduce((a, b) => (b.cardWidth > a.cardWidth ? b : a));
  const margin = (width - plan.width * cardWidth) / 2;
  const spots = Object.entries(places).map(([pile, [x, y]]) => [pile, {
    x: Math.round(margin + (mirrored ? mirror(pile, x, places, plan.width) : x) * cardWidth),
    y: Math.round(y * cardWidth),
    room: pile[0] === "t" ? height - y * cardWidth - 2 : FAN * cardWidth,
  }]);
  return { cardWidth, spots: Object.fromEntries(spots) };
}

/** @typedef {Record<string, [number, number]>} Places */

function foundationsAbove() {
  const side = 4 * PITCH + ASIDE;
  const places = { ...grid("f", 0, 0, 4, 0), ...grid("t", 0, ROW, 4, 0), ...sideBlock(side) };
  return { places, width: side + PITCH + 1, height: ROW + LONG_PILE };
}

function foundationsBeside() {
  const tableau = 2 * PITCH + 2 * ASIDE;
  const side = tableau + 4 * PITCH + 2 * ASIDE;
  const places = { ...grid("f", 0, 0, 2, ROW), ...grid("t", tableau, 0, 4, 0), ...sideBlock(side) };
  return { places, width: side + PITCH + 1, height: 3 * FAN + 2 * GAP + ASIDE };
}

/**
 * The fans, and beneath them the waste and stock, where a thumb rests.
 * @param {number} x
 * @returns {Places}
 */
function sideBlock(x) {
  const y = 2 * (FAN + GAP) + ASIDE;
  return { ...grid("r", x, 0, 2, FAN + GAP), w: [x, y], stock: [x + PITCH, y] };
}

/**
 * @param {string} prefix
 * @param {number} x
 * @param {number} y
 * @param {number} columns
 * @param {number} rowHeight
 * @returns {Places}
 */
function grid(prefix, x, y, columns, rowHeight) {
  return Object.fromEntries([0, 1, 2, 3].map((index) => [
    prefix + (index + 1),
    [x + (index % columns) * PITCH, y + Math.floor(index / columns) * rowHeight],
  ]));
}

/**
 * Groups change sides, but numbered piles still count from the left.
 * @param {string} pile
 * @param {number} x
 * @param {Places} places
 * @param {number} width
 */
function mirror(pile, x, places, width) {
  if (pile === "w" || pile === "stock") return width - 1 - x;
  return width - 1 - places[`${pile[0]}4`][0] + (x - places[`${pile[0]}1`][0]);
}
