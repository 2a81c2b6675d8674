// Sizes a table on a projector, so that all of it is on the screen.

import { fitRows } from "../lib/fit-rows.js";

export function fitTable() {
  const rows = document.getElementById("standings");
  if (rows?.closest(".projector")) fitRows(rows, rows.childElementCount, { rowEms: 1.95, columnEms: 21, maxFontPx: 44 });
}
