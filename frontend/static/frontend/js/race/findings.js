// The result page's chart and review.

import { api, keepTrying } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { Chart } from "../review/chart.js";
import { ReviewPanel } from "../review/panel.js";
import { raceReel } from "../review/reel.js";

/** @import { Race } from "../lib/types.js" */

/**
 * @param {Race} race
 * @param {string} myId
 */
export async function showFindings({ id, deal, players }, myId) {
  if (deal.sealed) return;
  const replay = await keepTrying(() => api("GET", `/races/${id}/replay`)).catch((error) => setText(byId("costliest"), error.message));
  if (!replay) return;
  const reel = raceReel(id, replay);
  /** @type {(player: number, seq: number) => void} */
  const show = (player, seq) => location.assign(`/races/${id}/replay?player=${player}&move=${seq}`);
  const chart = new Chart(byId("chart"), byId("legend"), reel, { move: show });
  const byPlace = [...players.keys()].sort((a, b) => (players[a].place ?? 0) - (players[b].place ?? 0));
  /** @param {number} player  Who is shown beside the best of the rest. */
  const choose = (player) => chart.show(null, [player, ...byPlace.filter((other) => other !== player).slice(0, 1)], [player]);
  /** @type {ReviewPanel} */
  const panel = new ReviewPanel(id, reel, myId, { change: () => chart.setFindings(panel.findings), choose, show });
  const own = players.findIndex(({ user }) => user.id === myId);
  choose((panel.player = own < 0 ? byPlace[0] : own));
  await panel.load();
}
