// Takes a player of a series into each round as it starts, from whichever page they are waiting on.

import { api, actionHandler } from "../lib/api.js";
import { byId, confirmThen, setText } from "../lib/dom.js";
import { localTime, sentences } from "../lib/format.js";
import { gettext, locale, ngettext } from "../lib/i18n.js";
import { Connection } from "../live/connection.js";
import { showHere } from "../live/events.js";
import { follow } from "../live/following.js";
import { isStartingFor, remindToBeReady, showReadiness, toggledReadiness } from "../live/readiness.js";

/** @import { Race } from "../lib/types.js" */

/**
 * Tell whether a two-player round cannot start yet, because a player other than the host is not ready.
 * @param {Race} round
 */
export const waitsForBoth = ({ series, players, host }) =>
  Boolean(series) && players.length === 2 && players.some(({ user, ready }) => !ready && user.id !== host);

/** @param {string} moment  When a night's next round starts. */
export const startsByItself = (moment) =>
  gettext("It starts at %(time)s with those who are ready, or sooner if all are.", { time: new Date(moment).toLocaleTimeString(locale, { timeStyle: "short" }) });

/**
 * Show the next round's state and buttons on a round's result page, and go to that round when it starts.
 * @param {string} seriesId
 * @param {string} finishedId
 * @param {string} myId
 * @param {AbortSignal} signal
 */
export function awaitNextRound(seriesId, finishedId, myId, signal) {
  let followedId = finishedId;
  /** @type {Connection | undefined} */
  let connection;
  follow("series", seriesId, ({ status, schedule, standings, host }) => {
    const isIn = standings.some(({ user, playing }) => playing && user.id === myId);
    const [isOn, next] = [status === "running", schedule.at(-1)];
    byId("next-ready").hidden = !(isOn && isIn);
    byId("to-series").classList.toggle("primary", !(isOn && isIn));
    setText(byId("to-series"), isOn ? gettext("Standings") : gettext("Final standings"));
    if (!isOn || !(isIn || host === myId)) {
      connection?.close();
      followedId = finishedId;
      byId("next-start").hidden = true;
      return setText(byId("offer"), isOn ? gettext("You are no longer in this series.") : status === "finished" ? gettext("The series has finished.") : gettext("The series has ended early."));
    }
    if (!next || next.race === followedId || next.race === finishedId) return;
    followedId = next.race;
    connection?.close();
    connection = followRound(next, myId);
  }, { signal });
  signal.addEventListener("abort", () => connection?.close());
}

/**
 * @param {{race: string, number: number}} round
 * @param {string} myId
 */
function followRound({ race: raceId, number }, myId) {
  /** @type {Race | null} */
  let before = null;
  showHere(raceId);
  /** @type {Connection} */
  const connection = new Connection(`/races/${raceId}`, {
    message(message) {
      if (message.type !== "race") return;
      const { race } = message;
      if (isStartingFor(before, race, myId)) location.assign(`/races/${race.id}`);
      before = race;
      remindToBeReady(race, race.players.find(({ user }) => user.id === myId));
      const isOver = race.status === "finished" || race.status === "cancelled";
      if (race.status !== "cancelled") setText(byId("offer"), isOver ? "" : describeRound(race, number, myId));
      showReadyButton(byId("next-ready", HTMLButtonElement), race, myId);
      showStartButton(byId("next-start", HTMLButtonElement), race, number, myId);
      if (isOver) connection.close();
    },
    online() {},
  });
  connection.open();
  return connection;
}

/**
 * Start a round as its host. Ask first if it is early, has only one player, or has players who are not ready.
 * @param {Race} round
 * @param {(event: Event) => unknown} start
 * @param {Event} event
 */
export function confirmAndStart({ players, seats, host, scheduled_at }, start, event) {
  const warnings = [
    scheduled_at && gettext("It is not due until %(time)s, and anyone who comes then will miss this round.", { time: localTime(scheduled_at) }),
    players.length === 1 && seats > 1 && gettext("This round has only one player."),
    players.some(({ user, ready }) => !ready && user.id !== host) && gettext("Not everyone is ready, and their clocks will start too."),
  ].filter(Boolean);
  return warnings.length ? confirmThen(warnings.join(" "), gettext("Start anyway"), start) : start(event);
}

/**
 * @param {HTMLButtonElement} button
 * @param {Race} round
 * @param {number} number
 * @param {string} myId
 */
function showStartButton(button, round, number, myId) {
  const start = actionHandler(() => api("POST", `/races/${round.id}/start`, {}));
  Object.assign(button, { hidden: round.host !== myId || round.status !== "waiting", disabled: waitsForBoth(round) || !round.players.length });
  button.classList.toggle("primary", round.players.every(({ ready }) => ready));
  button.onclick = (event) => confirmAndStart(round, start, event);
  setText(button, gettext("Start round %(number)s", { number }));
}

/**
 * @param {Race} round
 * @param {number} number
 * @param {string} myId
 */
function describeRound({ status, players, seats, host, scheduled_at }, number, myId) {
  if (status !== "waiting") return gettext("Round %(number)s is under way.", { number });
  if (players.length < Math.min(2, seats) && !scheduled_at) return gettext("Round %(number)s is waiting, but the other players have left.", { number });
  const start = scheduled_at ? startsByItself(scheduled_at) : players.length === seats ? gettext("It starts when all are.") : host === myId ? gettext("It starts when you say.") : gettext("The host starts it.");
  const count = players.filter(({ ready }) => ready).length;
  return sentences(ngettext("Round %(number)s is waiting: %(count)s of %(players)s ready.", "Round %(number)s is waiting: %(count)s of %(players)s ready.", count, { number, players: players.length }), start);
}

/**
 * @param {HTMLButtonElement} button
 * @param {Race} round
 * @param {string} myId
 */
function showReadyButton(button, round, myId) {
  const seat = round.players.find(({ user }) => user.id === myId);
  button.disabled = !seat || round.status !== "waiting";
  showReadiness(button, seat);
  button.onclick = actionHandler(() => api("POST", `/races/${round.id}/ready`, toggledReadiness(seat)));
}
