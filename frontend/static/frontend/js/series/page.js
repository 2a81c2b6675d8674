// A series' page. The event socket updates the series, and the latest round's own socket updates that round.

import { api, actionHandler, ensureUser, renameIfGuest } from "../lib/api.js";
import { byId, confirmThen, pageData } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { setUpInvitation, share } from "../lib/sharing.js";
import { sound } from "../lib/sound.js";
import { Connection } from "../live/connection.js";
import { showHere } from "../live/events.js";
import { follow } from "../live/following.js";
import { showConnection } from "../live/offline.js";
import { withProgress, withRace } from "../live/race-state.js";
import { isStartingFor, READY_ON_ARRIVAL, remindToBeReady, toggledReadiness } from "../live/readiness.js";
import { setUpChangeForm, showTitle } from "./changes.js";
import { confirmAndStart } from "./next-round.js";
import { showProgress, showRound } from "./round.js";
import { showTables } from "./tables.js";

/** @import { Race, Series } from "../lib/types.js" */

const page = pageData();
/** @type {Series} */
let series = JSON.parse(byId("series").textContent ?? "");
/** @type {Race | null} */
let round = null;
/** @type {{raceId: string, connection: Connection} | null} */
let following = null;

/**
 * Post an action on the series and show the answer, unless the socket has delivered an update meanwhile.
 * @param {string} action
 * @param {object} [body]
 */
async function postToSeries(action, body) {
  const before = series;
  const answer = await api("POST", `/series/${page.id}/${action}`, body);
  if (series === before) receiveSeries(answer);
}

/** @param {Series} latest */
function receiveSeries(latest) {
  series = latest;
  followLatestRound();
  render();
}

function followLatestRound() {
  const raceId = series.schedule.at(-1)?.race;
  if (!raceId || raceId === following?.raceId) return;
  if (following) sound("arrival");
  following?.connection.close();
  round = null;
  const connection = new Connection(`/races/${raceId}`, {
    message(message) {
      if (message.type === "race") receiveRound(message.race);
      else if (message.type === "progress" && round) showProgress((round = withProgress(round, message.player)), page.me);
    },
    online: showConnection,
  });
  following = { raceId, connection };
  showHere(raceId);
  connection.open();
}

/** @param {Race} next */
function receiveRound(next) {
  if (next.id !== following?.raceId) return;
  const before = round;
  round = withRace(round, next);
  if (isStartingFor(before, round, page.me?.id)) location.assign(`/races/${round.id}`);
  const seat = round.players.find(({ user }) => user.id === page.me?.id);
  remindToBeReady(round, seat);
  if (location.hash === READY_ON_ARRIVAL && round.status === "waiting" && seat) becomeReadyOnArrival();
  render();
}

/** A member who comes by their club's link need press nothing to play in the first round that they can. */
function becomeReadyOnArrival() {
  history.replaceState(null, "", location.pathname);
  actionHandler(() => postToRound("ready", toggledReadiness(undefined)))(new Event("arrival"));
}

function render() {
  for (const { id } of series.asking) showHere(id);
  showTitle(series, round, page.me);
  showRound(series, round, page.me);
  showTables(series, round, page.me, postToSeries);
}

/**
 * @param {string} action
 * @param {object} body
 */
async function postToRound(action, body) {
  if (round) receiveRound(await api("POST", `/races/${round.id}/${action}`, body));
}

const name = byId("name", HTMLInputElement);
name.value = page.me?.name ?? "";
byId("join-form").onsubmit = actionHandler(async () => {
  const wasKnown = page.me;
  page.me = await renameIfGuest(page.me ?? (await ensureUser(name.value)), name.value);
  if (!wasKnown) following?.connection.open(); // reconnect as the new guest, so that the server counts them as present
  await postToSeries("join");
});
byId("ready").onclick = actionHandler(() => {
  const seat = round?.players.find(({ user }) => user.id === page.me?.id);
  return postToRound("ready", toggledReadiness(seat));
});
const start = actionHandler(() => postToRound("start", {}));
byId("start").onclick = (event) => round && confirmAndStart(round, start, event);
byId("end-round").onclick = actionHandler(() => postToRound("finish", {}));
document.getElementById("take-over")?.addEventListener("click", actionHandler(() => postToSeries("host")));
byId("share-link").onclick = () => share(page.link);
const startWithTheReady = actionHandler(() => postToRound("start", { ready_only: true }));
byId("start-ready").onclick = (event) => round && confirmAndStart({ ...round, players: round.players.filter(({ ready }) => ready) }, startWithTheReady, event);
byId("leave").onclick = () => confirmThen(gettext("Play no more rounds? Your points stay."), gettext("Leave"), actionHandler(() => postToSeries("leave")));
byId("stop").onclick = () => confirmThen(gettext("End the series now? The standings stay."), gettext("End it"), actionHandler(() => postToSeries("stop")));
addEventListener("pageshow", (event) => event.persisted && location.reload());
setUpChangeForm(() => series, receiveSeries);
setUpInvitation(page.link);
followLatestRound();
render();
follow("series", page.id, receiveSeries);
