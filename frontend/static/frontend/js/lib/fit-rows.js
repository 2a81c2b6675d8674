// Chooses the number of columns and the font size at which a whole list of players fits without scrolling.

const MIN_FONT_PX = 12;
const MAX_COLUMNS = 8;
const MARGIN_PX = 24; // left free at the bottom of the window

/**
 * @typedef {object} RowShape
 * @property {number} rowEms  A row's height, with the gap after it.
 * @property {number} columnEms  The minimum width of a row, with the gap beside it.
 * @property {number} maxFontPx
 * @property {boolean} [hasOwnHeight]  Whether the style sheet gives the list a height. If not, the list may extend to
 *   the bottom of the window.
 */

/** @type {Map<HTMLElement, {count: number, shape: RowShape}>} */
const lists = new Map();
let frame = 0;

/**
 * Set a list's `--columns`, `--rows`, `--flow` and `--type-size`, now and whenever the window is resized.
 * @param {HTMLElement} list
 * @param {number} count
 * @param {RowShape} shape
 */
export function fitRows(list, count, shape) {
  for (const known of lists.keys()) if (!known.isConnected) lists.delete(known);
  lists.set(list, { count, shape });
  fitSoon();
}

/** Fit all lists in the next animation frame, so that they are measured once, after the page has been updated. */
function fitSoon() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    for (const [list, { count, shape }] of lists) fit(list, Math.max(count, 1), shape);
  });
}

/**
 * @param {HTMLElement} list
 * @param {number} count
 * @param {RowShape} shape
 */
function fit(list, count, { rowEms, columnEms, maxFontPx, hasOwnHeight }) {
  const { top, width, height } = list.getBoundingClientRect();
  if (!width) return;
  const room = hasOwnHeight ? height : innerHeight - top - scrollY - MARGIN_PX;
  const sizeIn = (/** @type {number} */ columns) => Math.min(room / (Math.ceil(count / columns) * rowEms), width / (columns * columnEms), maxFontPx);
  let columns = 1;
  for (let more = 2; more <= MAX_COLUMNS; more++) if (sizeIn(more) > sizeIn(columns)) columns = more;
  // On a phone the rows cannot all fit at a readable size. The list then scrolls, and fills row by row so that its
  // first entries stay at the top.
  const size = Math.max(sizeIn(columns), MIN_FONT_PX);
  const scrolls = sizeIn(columns) < MIN_FONT_PX;
  list.style.setProperty("--flow", scrolls ? "row" : "column");
  if (scrolls) columns = Math.max(1, Math.floor(width / (MIN_FONT_PX * columnEms)));
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(Math.ceil(count / columns)));
  list.style.setProperty("--type-size", `${Math.floor(size * 4) / 4}px`);
}

addEventListener("resize", fitSoon);
addEventListener("view-changed", () => lists.clear());
