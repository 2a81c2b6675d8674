// A stream overlay, which shows one player's current race and then moves on to their next.

import { byId, pageData, setText } from "../lib/dom.js";
import { clockTime, ordinal, UNKNOWN_TIME } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { isolatedName } from "../lib/names.js";
import { serverNow } from "../lib/server-time.js";
import { Connection } from "../live/connection.js";
import { listen } from "../live/events.js";
import { ProgressList } from "../live/progress.js";
import { elapsedIn, playersOf, withProgress, withRace } from "../live/race-state.js";

/** @import { EventMessage, Race, ServerMessage, User } from "../lib/types.js" */

const STAGES = ["running", "countdown", "waiting"]; // with several races, show the one whose status comes first here
const RESULT_MS = 20_000;
const LOBBY_MS = 10 * 60_000; // how long before its time a scheduled race is shown
const HIDE_AFTER_MS = 15_000;

const { player, key } = /** @type {{player: User, key: string | null}} */ (/** @type {unknown} */ (pageData()));
/** @type {Map<string, Race>} */ const liveRaces = new Map();
/** @type {{id: string, race: Race, connection: Connection | null, endedAt?: number} | null} */ let shown = null;
const bars = new ProgressList(byId("progress"), { namesEveryone: true });
let [hasKey, idleSince, isInSync] = [Boolean(key), performance.now(), true];

/** @param {EventMessage} message */
function receiveEvent(message) {
  if (message.type === "watching") liveRaces.clear();
  if (hasKey && message.type === "error" && message.code === "forbidden") return fallBackToPublicRaces();
  if (message.type === "player" && message.user.id === player.id) rename(message.user);
  if (message.type !== "race") return;
  // A signed-in browser also receives its own user's races, so keep only the streamer's.
  const { race } = message;
  const isTheirs = (hasKey || race.public) && race.players.some(({ user }) => user.id === player.id);
  if (isTheirs && STAGES.includes(race.status)) liveRaces.set(race.id, race);
  else liveRaces.delete(race.id);
  if (shown?.id === race.id && !shown.connection && isTheirs) show(race);
  chooseRace();
}

/** @param {User} user */
function rename(user) {
  player.name = user.name;
  // Update the name here, because a finished race sends no new state.
  for (const seat of shown?.race.players ?? []) if (seat.user.id === user.id) seat.user = user;
}

function fallBackToPublicRaces() {
  hasKey = false;
  byId("bad-key").hidden = false;
  keyListener.abort();
  liveRaces.clear();
  show(undefined);
  listen({ topic: `user:${player.id}`, ...listener });
}

/** Choose which race to show. One in which the player's own game has ended gives way to any other that has begun. */
function chooseRace() {
  const rank = (/** @type {Race} */ race) => (isPlaying(race) ? STAGES.indexOf(race.status) : 1.5);
  const [next] = [...liveRaces.values()].filter((race) => !isFarOff(race)).sort((a, b) => rank(a) - rank(b) || b.created_at.localeCompare(a.created_at));
  if (next?.id === shown?.id) return;
  // The race's own socket may not have delivered its result yet.
  const hasResult = shown?.race.starts_at && shown.race.status !== "cancelled" && !liveRaces.has(shown.id);
  const lingers = hasResult && performance.now() - (shown?.endedAt ?? Infinity) < RESULT_MS;
  if (!lingers || (next && next.status !== "waiting")) show(next);
}

/** @param {Race} race */
const isFarOff = ({ status, scheduled_at }) => status === "waiting" && Date.parse(scheduled_at ?? "") - serverNow() > LOBBY_MS;

/** @param {Race} race */
function isPlaying(race) {
  const { players } = race.id === shown?.id ? shown.race : race;
  return players.some(({ user, status }) => user.id === player.id && (status === "waiting" || status === "playing"));
}

/** @param {Race | undefined} race */
function show(race) {
  shown?.connection?.close();
  [shown, idleSince, isInSync] = [null, performance.now(), true];
  if (race) {
    // Open no socket for a lobby. In the player's own browser, it would keep them ready after they had left the lobby.
    const path = `/races/${race.id}${hasKey ? `?key=${key}` : ""}`; // a site that is by invitation needs the key
    const connection = race.status === "waiting" ? null : new Connection(path, { message: receiveFromRace, online: (online) => (isInSync &&= online) });
    shown = { id: race.id, race, connection };
    connection?.clock.observe(race.server_time);
    connection?.open();
  }
  render();
}

/** @param {ServerMessage} message */
function receiveFromRace(message) {
  if (!shown) return;
  if (message.type === "race") {
    [shown.race, isInSync] = [withRace(shown.race, message.race), true];
    if (shown.race.status === "finished") shown.endedAt ??= performance.now();
  } else if (message.type === "progress") shown.race = withProgress(shown.race, message.player);
  render();
}

function render() {
  const race = shown?.race;
  bars.show(race ? playersOf(race) : [], player.id);
  const { stage, clock } = race && shown ? describe(race, shown.connection?.clock.now() ?? serverNow()) : { stage: gettext("Waiting for %(name)s’s next race", { name: isolatedName(player) }), clock: "" };
  setText(byId("stage"), stage);
  setText(byId("clock"), isInSync || race?.status === "finished" ? clock : UNKNOWN_TIME);
  const hasNews = race || performance.now() - idleSince < HIDE_AFTER_MS;
  byId("overlay").classList.toggle("undealt", race?.status !== "running" && race?.status !== "finished");
  byId("overlay").classList.toggle("resting", !hasNews);
}

/**
 * @param {Race} race
 * @param {number} now
 */
function describe(race, now) {
  const { status, ended_ms, players, seats } = race;
  const elapsed = elapsedIn(race, now);
  if (status === "waiting") return { stage: gettext("In the lobby"), clock: ngettext("%(taken)s/%(count)s seat", "%(taken)s/%(count)s seats", seats, { taken: players.length }) };
  if (status === "countdown") return { stage: gettext("Starting"), clock: String(Math.max(Math.ceil(-elapsed / 1000), 1)) };
  if (status === "running") return { stage: gettext("Racing"), clock: clockTime(elapsed) };
  if (status === "cancelled") return { stage: gettext("Called off"), clock: "" };
  const place = players.find(({ user }) => user.id === player.id)?.place;
  const isShared = players.filter((each) => each.place === place).length > 1;
  const clock = clockTime(ended_ms ?? 0);
  if (!place || players.length < 2) return { stage: gettext("Finished"), clock };
  const standing = { name: isolatedName(player), ordinal: ordinal(place), players: players.length };
  return { stage: isShared ? gettext("%(name)s is joint %(ordinal)s of %(players)s", standing) : gettext("%(name)s is %(ordinal)s of %(players)s", standing), clock };
}

const keyListener = new AbortController();
const listener = { message: receiveEvent, online: (/** @type {boolean} */ online) => void (byId("offline").hidden = online) };
listen({ topic: key ? `overlay:${key}` : `user:${player.id}`, ...listener }, keyListener.signal);
setInterval(() => {
  chooseRace();
  render();
}, 250);
