// Sets a list of players in as many columns, and as large, as shows them all without scrolling.

const MIN_FONT_PX = 12;
const MAX_COLUMNS = 8;
const MARGIN_PX = 24; // left free at the foot of the window

/**
 * @typedef {object} RowShape
 * @property {number} rowEms  A row's height, with the gap after it.
 * @property {number} columnEms  The least width that a row needs, with the gap beside it.
 * @property {number} maxFontPx  The size of type that is never exceeded.
 * @property {boolean} [hasOwnHeight]  Whether the style sheet gives the list a height. Otherwise it may reach the foot of the window.
 */

/** @type {Map<HTMLElement, {count: number, shape: RowShape}>} */
const lists = new Map();
let frame = 0;

/**
 * Give a list `--columns`, `--rows`, `--flow` and `--type-size`, now and whenever the window is resized.
 * @param {HTMLElement} list
 * @param {number} count
 * @param {RowShape} shape
 */
export function fitRows(list, count, shape) {
  lists.set(list, { count, shape });
  fitSoon();
}

/** Measure once in a frame, after the rest of the page has been drawn. */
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
  // On a phone they cannot all be read at once, so the list scrolls, and runs across to keep its first rows at the top.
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
