// Taking a player of a series into each round as it starts, from whichever page they wait on.

import { api, attempt } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { Connection } from "../live/connection.js";
import { follow } from "../live/following.js";
import { showReadiness, toggledReadiness } from "../live/readiness.js";

/** @import { Race } from "../lib/types.js" */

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
 * Between two players, a round waits for both.
 * @param {Race} round
 */
export const waitsForBoth = ({ series, players, host }) =>
  Boolean(series) && players.length === 2 && players.some(({ user, ready }) => !ready && user.id !== host);

/**
 * For the result page of a round.
 * @param {string} seriesId
 * @param {string} finishedId
 * @param {string} myId
 * @param {AbortSignal} signal
 */
export function awaitNextRound(seriesId, finishedId, myId, signal) {
  const ready = byId("next-ready", HTMLButtonElement);
  let followedId = finishedId;
  /** @type {Connection | undefined} */
  let connection;
  follow("series", seriesId, ({ status, schedule }) => {
    const [isOn, next] = [status === "running", schedule.at(-1)];
    ready.hidden = !isOn;
    byId("to-series").classList.toggle("primary", !isOn);
    setText(byId("to-series"), isOn ? "Standings" : "Final standings");
    if (!next || next.race === followedId || next.race === finishedId) return;
    followedId = next.race;
    connection?.close();
    connection = followRound(next, ready, myId);
  }, { signal });
  signal.addEventListener("abort", () => connection?.close());
}

/**
 * @param {{race: string, number: number}} round
 * @param {HTMLButtonElement} ready
 * @param {string} myId
 */
function followRound({ race: raceId, number }, ready, myId) {
  /** @type {Race | null} */
  let before = null;
  /** @type {Connection} */
  const connection = new Connection(`/races/${raceId}`, {
    message(message) {
      if (message.type !== "race") return;
      const { race } = message;
      enterIfStarting(before, race, myId);
      before = race;
      const isOver = race.status === "finished" || race.status === "cancelled";
      setText(byId("offer"), isOver ? "" : `Round ${number} ${newsOf(race)}`);
      offerReady(ready, race, myId);
      if (isOver) connection.close();
    },
    online() {},
  });
  connection.open();
  return connection;
}

/** @param {Race} round */
function newsOf({ status, players, seats }) {
  if (status !== "waiting") return "is under way.";
  if (players.length < Math.min(2, seats)) return "is waiting, but the other players have left.";
  return `is waiting for its players: ${players.filter(({ ready }) => ready).length} of ${players.length} ready.`;
}

/**
 * @param {HTMLButtonElement} button
 * @param {Race} round
 * @param {string} myId
 */
function offerReady(button, round, myId) {
  const seat = round.players.find(({ user }) => user.id === myId);
  button.disabled = !seat || round.status !== "waiting";
  showReadiness(button, seat);
  button.onclick = attempt(() => api("POST", `/races/${round.id}/ready`, toggledReadiness(seat)));
}
