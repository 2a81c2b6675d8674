// Makes each button with `data-start` create its game and open it, wherever on the page it appears.

import { actionHandler, create, ensureUser } from "./api.js";
import { openRace } from "./new-race.js";

/**
 * @param {string} path
 * @param {object} body
 */
export async function enter(path, body) {
  location.assign(`/races/${(await create(path, body)).id}`);
}

/** @type {Record<string, (data: DOMStringMap) => Promise<void>>} */
const STARTERS = {
  // The first rung has an easy deal, so that a newcomer has a fair chance to clear one.
  bot: ({ level, winnable }) => openRace(winnable === undefined ? {} : { winnable: true, difficulty: level === "1" ? "easy" : null }, Number(level)),
  daily: ({ day }) => enter("/daily", { day }),
  untimed: ({ variant, winnable }) => enter("/untimed", { variant, winnable: winnable !== undefined }),
  base: async ({ race }) => openRace({ practice: { race, user: (await ensureUser()).id, seq: 0 }, countdown_s: 0 }),
};

/** @param {Event} event */
const starterOf = ({ target }) => (target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest("[data-start]"))?.dataset : undefined);

const start = actionHandler((event) => {
  const data = starterOf(event) ?? {};
  return STARTERS[data.start ?? ""](data);
});

addEventListener("click", (event) => starterOf(event) && start(event));
