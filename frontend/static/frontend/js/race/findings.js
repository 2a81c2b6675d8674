// The result page's chart and review.

import { api, keepTrying } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { Chart } from "../review/chart.js";
import { ReviewPanel } from "../review/panel.js";
import { racePlayback } from "../review/playback.js";

/** @import { User } from "../lib/types.js" */

/**
 * @param {string} path  The replay's path, which is the same for its page and for its API route.
 * @param {string} myId
 * @param {User[]} users  The players, with the names that the rest of the page shows.
 * @param {AbortSignal} signal  Aborted when the result is no longer on the page.
 */
export async function showFindings(path, myId, users, signal) {
  const replay = await keepTrying(() => api("GET", path), { signal }).catch((error) => setText(byId("costliest"), error.message));
  if (!replay) return;
  const playback = racePlayback(replay, users);
  const players = playback.games;
  /** @type {(player: number, seq: number) => void} */
  const show = (player, seq) => location.assign(`${path}?player=${player}&move=${seq}`);
  const chart = new Chart(byId("chart"), byId("legend"), playback, myId, { move: show });
  signal.addEventListener("abort", () => chart.close());
  const byPlace = [...players.keys()].sort((a, b) => players[a].place - players[b].place);
  /** @param {number} player  The player to chart, beside the best-placed other player. */
  const choose = (player) => chart.show(null, [player, ...byPlace.filter((other) => other !== player).slice(0, 1)], [player]);
  /** @type {ReviewPanel} */
  const panel = new ReviewPanel(playback, myId, { change: () => chart.setFindings(panel.findings), choose, show }, signal);
  const own = players.findIndex(({ user }) => user.id === myId);
  choose((panel.player = own < 0 ? byPlace[0] : own));
  panel.load();
}
