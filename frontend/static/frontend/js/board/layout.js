// Computes where the piles lie, with the fans across the top as in the published layout of Duchess.
// Lengths are in card widths, until `layOut` converts them to pixels.

export const CARD_HEIGHT = 1.4;
const STEP = 0.44; // enough of a covered card to show its rank and suit at full size
export const LONG_PILE = 13; // the layout always has room for a pile this long
const TIGHTEST_STEP = 0.25; // at this step the rank and suit are smaller, but still readable
const FACE_DOWN_STEP = 0.07;
const GAP = 0.11;
const PITCH = 1 + GAP;
const ROW_OF_FOUR = 4 * PITCH - GAP;
const BETWEEN_ROWS = 0.24;
const WASTE_STEP = 0.3;
const WASTE = CARD_HEIGHT + 2 * WASTE_STEP;
const TRAY_EDGE = 0.07;
const LABEL = 0.3;
const LARGEST_CARD_PX = 132;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * @typedef {{x: number, y: number, across: number, down: number}} Spot  A pile's position. `across` and `down` are the
 *   offset from each card to the next.
 */
/**
 * @typedef {Box & {piles: Record<string, Spot>}} Group  The piles' positions are relative to the group's top left
 *   corner.
 */
/** @typedef {{width: number, height: number, groups: Record<string, Group>}} Plan */

/**
 * @typedef {object} LayoutOptions
 * @property {boolean} hasFans  False for Demon, whose reserve is one pile.
 * @property {boolean} hasReserve  False if the reserve is empty for good, and so needs no room.
 * @property {boolean} hasMouse
 * @property {number} longestPile
 * @property {boolean} isLabelled
 * @property {boolean} isMirrored  Whether the stock is on the left.
 */

/**
 * Return the layout, in pixels, that gives the largest cards in a box of this size.
 * @param {number} width
 * @param {number} height
 * @param {LayoutOptions} options
 * @returns {{cardWidth: number, spots: Record<string, Spot>, trays: Record<string, Box>}}
 */
export function layOut(width, height, options) {
  /** @param {typeof tallPlan} arrange */
  const sizeIn = (arrange) => {
    const least = arrange(options, 0);
    return Math.floor(Math.min(width / (least.width + 2 * TRAY_EDGE), height / least.height, LARGEST_CARD_PX));
  };
  const arrange = sizeIn(widePlan) > sizeIn(tallPlan) ? widePlan : tallPlan;
  const cardWidth = sizeIn(arrange);
  const plan = arrange(options, height / (cardWidth || 1));
  const margin = (width - plan.width * cardWidth) / 2;
  const px = (/** @type {number} */ length) => Math.round(length * cardWidth);

  /** @type {ReturnType<typeof layOut>} */
  const layout = { cardWidth, spots: {}, trays: {} };
  for (const [name, group] of Object.entries(plan.groups)) {
    // Mirroring swaps the groups' sides, but numbered piles still count from the left.
    const left = margin / (cardWidth || 1) + (options.isMirrored ? plan.width - group.x - group.width : group.x);
    layout.trays[name] = { x: px(left - TRAY_EDGE), y: px(group.y - TRAY_EDGE), width: px(group.width + 2 * TRAY_EDGE), height: px(group.height + 2 * TRAY_EDGE) };
    for (const [pile, { x, y, across, down }] of Object.entries(group.piles)) {
      layout.spots[pile] = { x: px(left + x), y: px(group.y + y), across: across * cardWidth, down: down * cardWidth };
    }
  }
  return layout;
}

/**
 * Arrange the fans, the foundations and the tableau one under another.
 * @param {LayoutOptions} options
 * @param {number} availableHeight  Any spare height goes to the tableau.
 * @returns {Plan}
 */
function tallPlan(options, availableHeight) {
  const width = ROW_OF_FOUR + 0.26 + 1;
  const reserve = reserveRow(options, width, 0.12, 0.39);
  const foundations = grid("f", 0, below(reserve, options), 4);
  const tableau = tableauAt(0, below(foundations, options), options, availableHeight);
  const height = tableau.y + tableau.height + TRAY_EDGE;
  return { width, height, groups: { reserve, foundations, tableau, ...wasteAndStockAt(width - 1, tableau.y, height, options) } };
}

/**
 * Arrange the foundations beside the tableau, under the fans.
 * @param {LayoutOptions} options
 * @param {number} availableHeight
 * @returns {Plan}
 */
function widePlan(options, availableHeight) {
  const [aside, block] = [0.45, PITCH + 1];
  const width = block + aside + ROW_OF_FOUR + aside + 1;
  const reserve = reserveRow(options, width, STEP, 0);
  const top = below(reserve, options);
  const tableau = tableauAt(block + aside, top, options, availableHeight);
  const height = Math.max(tableau.y + tableau.height + TRAY_EDGE, top + WASTE + gapAbove(options) + CARD_HEIGHT + BETWEEN_ROWS);
  const talon = wasteAndStockAt(width - 1, top, height, options);
  return { width, height, groups: { reserve, foundations: grid("f", 0, top, 2), tableau, ...talon } };
}

/** @param {LayoutOptions} options */
const gapAbove = ({ isLabelled }) => BETWEEN_ROWS + (isLabelled ? LABEL : 0);

/** @type {(group: Box, options: LayoutOptions) => number} */
const below = ({ y, height }, options) => y + height + gapAbove(options);

/**
 * @param {LayoutOptions} options
 * @param {number} width
 * @param {number} across
 * @param {number} down
 * @returns {Group}
 */
function reserveRow({ hasFans, hasReserve, isLabelled }, width, across, down) {
  const y = TRAY_EDGE + (isLabelled ? LABEL : 0);
  if (!hasFans) {
    return { x: 0, y, width: 1 + 12 * FACE_DOWN_STEP, height: CARD_HEIGHT, piles: { r1: { x: 0, y: 0, across: FACE_DOWN_STEP, down: 0 } } };
  }
  const pitch = (width - 1 - 2 * across) / 3;
  const piles = [0, 1, 2, 3].map((index) => [`r${index + 1}`, { x: index * pitch, y: 0, across, down }]);
  return { x: 0, y, width, height: hasReserve ? CARD_HEIGHT + 2 * down : -BETWEEN_ROWS, piles: Object.fromEntries(piles) };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {LayoutOptions} options
 * @param {number} availableHeight
 * @returns {Group}
 */
function tableauAt(x, y, { longestPile }, availableHeight) {
  const height = Math.max(CARD_HEIGHT + (longestPile - 1) * TIGHTEST_STEP, availableHeight - y - TRAY_EDGE);
  return { ...grid("t", x, y, 4, STEP), height };
}

/**
 * Place the stock at the bottom, where a thumb rests, and the waste above it. For a mouse, the stock is level with the
 * piles and the waste is below it. The waste's position is that of its top card.
 * @param {number} x
 * @param {number} top  Of the piles.
 * @param {number} bottom
 * @param {LayoutOptions} options
 * @returns {{waste: Group, stock: Group}}
 */
function wasteAndStockAt(x, top, bottom, options) {
  const stockToWaste = CARD_HEIGHT + gapAbove(options) + GAP;
  // At the bottom, there is room for the stock's count below it.
  const y = options.hasMouse ? Math.min(top, bottom - TRAY_EDGE - WASTE - stockToWaste) : bottom - BETWEEN_ROWS - CARD_HEIGHT;
  const corner = { x: 0, y: 0, across: 0, down: 0 };
  return {
    waste: { x, y: options.hasMouse ? y + stockToWaste : y - gapAbove(options) - WASTE, width: 1, height: WASTE, piles: { w: { ...corner, y: 2 * WASTE_STEP, down: WASTE_STEP } } },
    stock: { x, y, width: 1, height: CARD_HEIGHT, piles: { stock: corner } },
  };
}

/**
 * Place four piles in a grid with this many columns.
 * @param {string} prefix
 * @param {number} x
 * @param {number} y
 * @param {number} columns
 * @returns {Group}
 */
function grid(prefix, x, y, columns, down = 0) {
  const row = CARD_HEIGHT + GAP;
  const piles = [0, 1, 2, 3].map((index) => [
    prefix + (index + 1),
    { x: (index % columns) * PITCH, y: Math.floor(index / columns) * row, across: 0, down },
  ]);
  return { x, y, width: columns * PITCH - GAP, height: (4 / columns) * row - GAP, piles: Object.fromEntries(piles) };
}
