// Waiting for a quick match, with a bot or a ghost on offer if nobody comes.

import { api, attempt, ensureUser, keepTrying } from "./lib/api.js";
import { announce, byId, element, nameOf, setText } from "./lib/dom.js";
import { clockTime, featOf } from "./lib/format.js";
import { openRace } from "./lib/new-race.js";
import { listen, send, showHere } from "./live/events.js";
import { connectionWords } from "./live/offline.js";

/** @import { EventMessage } from "./lib/types.js" */

const OFFER_AFTER_MS = 10_000;

const stoodUp = new URLSearchParams(location.search).has("again");
const usualNews = (stoodUp ? "That match was called off. You keep your place in the queue." : byId("news").textContent) ?? "";
let isWaiting = true;
let backAt = 0;
let trouble = "";

const ask = () => isWaiting && send({ type: "queue" });

/** @param {EventMessage} message */
function take(message) {
  if (message.type === "error") {
    trouble = message.detail;
    if (message.retry_after) setTimeout(ask, message.retry_after * 1000);
  } else if (message.type === "queue") {
    if (message.race && isWaiting) goTo(message.race);
    [trouble, backAt] = ["", performance.now() + (message.sits_out_s ?? 0) * 1000];
  }
  showTime();
}

function showTime() {
  const now = performance.now();
  setText(byId("news"), trouble || (backAt > now ? "You missed or left your last match, so you sit out for a moment." : usualNews));
  setText(byId("waited"), backAt > now ? `Back in ${clockTime(backAt - now + 999)}` : clockTime(now));
}

/** @param {string} raceId */
function goTo(raceId) {
  isWaiting = false;
  showHere(raceId);
  location.replace(`/races/${raceId}`);
}

/**
 * @param {object} options
 * @param {number} [botLevel]
 */
async function raceInstead(options, botLevel) {
  isWaiting = false;
  send({ type: "unqueue" });
  try {
    await api("DELETE", "/queue"); // which also calls off a match that was made just now
    await openRace(options, botLevel);
  } catch (error) {
    isWaiting = true;
    ask();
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
addEventListener("pageshow", (event) => event.persisted && location.reload());
setInterval(showTime, 250);
setTimeout(offerOthers, OFFER_AFTER_MS);
try {
  if (!document.body.dataset.user) await keepTrying(ensureUser, { onDelay: (reason) => (trouble = reason) });
  listen({ message: take, online: (online, isBlocked) => (online ? ask() : (trouble = connectionWords(isBlocked))) });
} catch (error) {
  trouble = /** @type {Error} */ (error).message;
}
