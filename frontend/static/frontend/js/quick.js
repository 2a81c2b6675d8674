// Waiting for a quick match, with a bot or a ghost on offer if nobody comes.

import { api, attempt, ensureUser, pause, Refused } from "./lib/api.js";
import { announce, byId, element, nameOf, setText } from "./lib/dom.js";
import { clockTime, featOf } from "./lib/format.js";
import { openRace } from "./lib/new-race.js";

const ASK_EVERY_MS = 1000;
const OFFER_AFTER_MS = 10_000;

const stoodUp = new URLSearchParams(location.search).has("again");
const usualNews = stoodUp ? "That match was called off. You keep your place in the queue." : byId("news").textContent;
let isWaiting = true;
let isKnown = false;
let backAt = 0;
let asking = Promise.resolve();

async function ask() {
  try {
    isKnown ||= Boolean(await ensureUser());
    const { race, sits_out_s } = await api("POST", "/queue");
    if (race && isWaiting) goTo(race);
    setText(byId("news"), sits_out_s ? "You missed or left your last match, so you sit out for a moment." : usualNews ?? "");
    backAt = performance.now() + (sits_out_s ?? 0) * 1000;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    setText(byId("news"), error.message);
  }
}

async function keepAsking() {
  for (;;) {
    if (isWaiting) await (asking = ask());
    await pause(ASK_EVERY_MS);
  }
}

function showTime() {
  const now = performance.now();
  setText(byId("waited"), backAt > now ? `Back in ${clockTime(backAt - now + 999)}` : clockTime(now));
}

/** @param {string} raceId */
function goTo(raceId) {
  isWaiting = false;
  location.replace(`/races/${raceId}`);
}

/**
 * @param {object} options
 * @param {number} [botLevel]
 */
async function raceInstead(options, botLevel) {
  isWaiting = false;
  await asking; // or its ticket could arrive after we have left
  try {
    await api("DELETE", "/queue");
    await openRace(options, botLevel);
  } catch (error) {
    isWaiting = true;
    throw error;
  }
}

async function offerOthers() {
  byId("meanwhile").hidden = false;
  announce("Nobody yet. You can race a bot or a ghost instead, or keep waiting.");
  const { results } = await api("GET", "/ghosts").catch(() => ({ results: [] }));
  if (!results.length) return;
  const ghost = results[Math.floor(Math.random() * results.length)];
  const labels = ghost.caveats.map((/** @type {{label: string}} */ { label }) => label);
  byId("ghost-name").replaceChildren(nameOf(ghost.user, "ghost"), element("small", "", `A recorded game: ${[featOf(ghost), ...labels].join(" · ")}`));
  byId("race-ghost").onclick = attempt(() => raceInstead({ ghost: { race: ghost.race, user: ghost.user.id } }));
  byId("ghost-offer").hidden = false;
}

byId("race-bot").onclick = attempt(() =>
  raceInstead({ winnable: true, undo: "safe" }, Number(byId("level", HTMLSelectElement).value)),
);
// A ticket left behind would cost the next player a wait for nobody.
addEventListener("pagehide", () => isWaiting && api("DELETE", "/queue").catch(() => {}));
addEventListener("pageshow", (event) => event.persisted && location.reload());
setInterval(showTime, 250);
setTimeout(offerOthers, OFFER_AFTER_MS);
keepAsking();
