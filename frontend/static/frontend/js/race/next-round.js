// Taking a player of a series into each round as it starts, from whichever page they wait on.

import { api } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { Connection } from "./connection.js";

/** @import { Race, Series } from "../lib/types.js" */

const POLL_MS = 2000;

/**
 * Not into a round that was running all along: they may have left its page on purpose.
 * @param {Race | null} before
 * @param {Race} round
 * @param {string | undefined} myId
 */
export function enterIfStarting(before, round, myId) {
  const isStarting = round.status === "countdown" || (round.status === "running" && before?.status === "waiting");
  if (isStarting && round.players.some(({ user }) => user.id === myId)) location.assign(`/races/${round.id}`);
}

/**
 * For the result page of a round.
 * @param {string} seriesId
 * @param {string} finishedId
 * @param {string} myId
 */
export async function awaitNextRound(seriesId, finishedId, myId) {
  /** @type {Series | null} */
  const series = await api("GET", `/series/${seriesId}`).catch(() => null);
  if (series && series.status !== "running") return setText(byId("to-series"), "Final standings");
  const next = series?.schedule.at(-1);
  if (!next || next.race === finishedId) return void setTimeout(() => awaitNextRound(seriesId, finishedId, myId), POLL_MS);

  /** @type {Race | null} */
  let before = null;
  const connection = new Connection(next.race, {
    message({ type, race }) {
      if (type !== "race") return;
      enterIfStarting(before, race, myId);
      before = race;
      const isOver = race.status === "finished" || race.status === "cancelled";
      setText(byId("offer"), isOver ? "" : `Round ${next.number} ${race.status === "waiting" ? "is waiting for its players" : "is under way"}.`);
      if (!isOver) return;
      connection.close();
      awaitNextRound(seriesId, race.id, myId);
    },
    online() {},
  });
  connection.open();
}
