// Keeps a page that the server renders up to date. When a topic in `data-topics` has news, it fetches the page again,
// and replaces each `data-live` region that has changed.

import { localTime } from "../lib/format.js";
import { PAGE_LANGUAGE } from "../lib/i18n.js";
import { pause } from "../lib/timers.js";
import { listen, showHere } from "../live/events.js";
import { showConnection } from "../live/offline.js";

const MIN_GAP_MS = 1500;
const RETRY_MS = 5000;

/** @type {Map<string, string>} Each region's HTML as the server last sent it, by id. */
const sent = new Map();
/** @type {Set<string>} */ const watched = new Set();
let isFetching = false;
let isStale = false;

/**
 * Bring the page up to date.
 * @param {Element} [used]  A control that has just been used. Its region is replaced even if it has the focus.
 */
export async function refresh(used) {
  const response = await fetch(location.pathname + location.search, { headers: PAGE_LANGUAGE }).catch(() => null);
  if (response?.status === 404) return location.reload(); // the visitor may no longer see it
  const html = response?.ok && (await response.text().catch(() => ""));
  if (!html) return void setTimeout(refreshSoon, RETRY_MS);
  const page = new DOMParser().parseFromString(html, "text/html");
  localizeTimes(page);
  for (const fresh of page.querySelectorAll("[data-live]")) replaceRegion(fresh, used);
  watchTopicsOf(page);
  dispatchEvent(new Event("refreshed"));
}

async function refreshSoon() {
  isStale = true;
  if (isFetching) return;
  isFetching = true;
  while (isStale) {
    isStale = false;
    await refresh();
    await pause(MIN_GAP_MS);
  }
  isFetching = false;
}

/** @param {Document} page */
function localizeTimes(page) {
  for (const time of page.querySelectorAll("time")) time.textContent = localTime(time.dateTime);
}

/**
 * @param {Element} fresh
 * @param {Element} [used]
 */
function replaceRegion(fresh, used) {
  const shown = document.getElementById(fresh.id);
  if (!shown || sent.get(fresh.id) === fresh.innerHTML) return;
  const focused = shown.contains(document.activeElement) ? document.activeElement : null;
  if (focused?.matches("input:not([readonly]), textarea, select") && !shown.contains(used ?? null)) {
    return focused.addEventListener("blur", () => setTimeout(refreshSoon, MIN_GAP_MS), { once: true });
  }
  sent.set(fresh.id, fresh.innerHTML);
  for (const details of fresh.querySelectorAll("details")) details.open = Boolean(shown.querySelector(`#${details.id}[open]`));
  const around = focused?.closest("details")?.id;
  shown.replaceChildren(...fresh.childNodes);
  if (!focused) return;
  shown.tabIndex = -1;
  const summary = around && shown.querySelector(`#${around} > summary`);
  (summary instanceof HTMLElement ? summary : shown).focus({ preventScroll: true });
}

/** @param {Document} page */
function watchTopicsOf(page) {
  for (const topic of page.querySelector("[data-topics]")?.getAttribute("data-topics")?.split(" ") ?? []) {
    if (watched.has(topic)) continue;
    watched.add(topic);
    const [kind, id] = topic.split(":");
    showHere(id);
    listen({
      topic,
      message: (message) => (message.type === kind || (message.type === "error" && message.topic === topic)) && refreshSoon(),
      online: showConnection,
    });
  }
}

localizeTimes(document);
for (const region of document.querySelectorAll("[data-live]")) sent.set(region.id, region.innerHTML);
watchTopicsOf(document);
