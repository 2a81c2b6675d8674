// The verify page. It uploads the file unchanged, so the verdict is the same as that of `duchess verify`.

import { request } from "./lib/api.js";
import { byId, setText, showCaveats } from "./lib/dom.js";
import { gettext } from "./lib/i18n.js";
import { showStandings } from "./lib/standings.js";
import { explainVerdict, verdictHeadline } from "./lib/verdict.js";
import { closeFile, playFile } from "./replay/file.js";

const MAX_BYTES = 16 * 2 ** 20;

/** @param {File | undefined} file */
async function check(file) {
  if (!file) return;
  show(gettext("Checking…"), file.name);
  try {
    if (file.size > MAX_BYTES) throw new Error(gettext("The file is over 16 MiB, which no replay is."));
    const verdict = await request("POST", "/api/v1/replays/verify", file);
    const players = await playersIn(file);
    show(verdictHeadline(verdict), explainVerdict(verdict, players));
    if (verdict.verified) showCaveats(verdict.caveats);
    if (verdict.verified && players.length) {
      showStandings(byId("standings"), players, undefined);
      byId("results").hidden = false;
    }
    if (verdict.legal && players.length) playFile(file, players);
  } catch (error) {
    show(gettext("That file could not be checked"), /** @type {Error} */ (error).message);
  }
}

/** @param {File} file */
async function playersIn(file) {
  const bytes = await file.arrayBuffer();
  for (const encoding of ["utf-8", "utf-16le", "utf-16be"]) {
    try {
      return JSON.parse(new TextDecoder(encoding).decode(bytes)).players;
    } catch {
      // Try the next encoding.
    }
  }
  return [];
}

/**
 * @param {string} headline
 * @param {string} explanation
 */
function show(headline, explanation) {
  byId("outcome").hidden = false;
  byId("results").hidden = true;
  showCaveats([]);
  closeFile();
  setText(byId("headline"), headline);
  setText(byId("explanation"), explanation);
}

const input = byId("file", HTMLInputElement);
input.onchange = () => check(input.files?.[0]).then(() => (input.value = ""));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  check(event.dataTransfer?.files[0]);
});
