// A tournament's page. The event socket updates the tournament, and takes a player to each of their races.

import { fitTable } from "../competitions/fit-table.js";
import { actionHandler, api, ensureUser, renameIfGuest } from "../lib/api.js";
import { byId, confirmThen, pageData, setText, setVisibility, toast } from "../lib/dom.js";
import { clockTime, duration, localTime, sentences } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { serverNow } from "../lib/server-time.js";
import { setUpInvitation } from "../lib/sharing.js";
import { prepareTimeField } from "../lib/time-field.js";
import { follow } from "../live/following.js";
import { showConnection } from "../live/offline.js";
import { countRounds, currentRound, roundName, showBracket } from "./bracket.js";
import { describeEntry, followOwnEntry, ON_TO_THE_NEXT } from "./own-entry.js";
import { showPodium, showTable } from "./table.js";

/** @import { OwnEntry, Tournament } from "../lib/types.js" */

const page = pageData();
/** @type {Tournament} */ let tournament = JSON.parse(byId("tournament").textContent ?? "");
/** @type {OwnEntry | null} */ let entry = null;
const isArena = tournament.format === "arena";
const isProjector = Boolean(document.querySelector(".projector"));
const goesOn = location.hash === ON_TO_THE_NEXT;
if (goesOn) history.replaceState(null, "", location.pathname);

const readEntry = followOwnEntry(page.id, (latest) => {
  const hasNewRace = (entry || goesOn) && latest.race && latest.race !== entry?.race;
  entry = latest;
  if (hasNewRace && !isProjector) location.assign(`/races/${latest.race}`);
  render();
});

/**
 * Summarize what the viewer's entry depends on, so that it is read again only when that has changed.
 * @param {Tournament} shown
 */
function ownPart({ status, matches, standings }) {
  const myId = page.me?.id ?? "";
  const row = standings.find(({ user }) => user.id === myId);
  return JSON.stringify([status, row?.place, row?.paused, !isArena && matches.filter(({ players }) => players.includes(myId))]);
}

/** @param {Tournament} latest */
function receive(latest) {
  if (ownPart(latest) !== ownPart(tournament)) readEntry();
  tournament = latest;
  render();
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function send(method, path, body) {
  const before = tournament;
  const answer = await api(method, `/tournaments/${page.id}${path}`, body);
  if (tournament === before) receive(answer);
  await readEntry();
}

function render() {
  const { status, admission, started_at: hasStarted } = tournament;
  const [state, myId] = [entry?.state ?? "none", page.me?.id];
  const isLive = status === "waiting" || status === "running";
  const isHost = Boolean(entry?.may_manage) && !isProjector;
  const isIn = state === "waiting" || state === "paired";
  const takesEntries = status === "waiting" || (isArena && status === "running" && !isPastItsEnd());
  const mayJoin = takesEntries && (!tournament.bots || page.me?.bot) && (state === "left" || state === "paused" || (state === "none" && admission === "open"));
  setText(byId("title"), tournament.name || (byId("title").dataset.default ?? ""));
  setText(byId("stage"), stage());
  setText(byId("news"), (entry && myId && !isProjector && describeEntry(entry, myId)) || news(isIn));
  setText(byId("join"), state === "paused" ? gettext("Play on") : gettext("Join the tournament"));
  setText(byId("leave"), isArena && hasStarted ? gettext("Pause") : gettext("Leave"));
  setText(byId("stop"), isArena && hasStarted ? gettext("End it now") : gettext("Call it off"));
  if (entry?.race) byId("to-race", HTMLAnchorElement).href = `/races/${entry.race}`;
  setVisibility({
    "join-form": mayJoin && (entry || !page.me),
    "name-field": state === "none" && (!page.me || page.me.guest),
    "to-race": entry?.race,
    start: isHost && status === "waiting",
    leave: isLive && isIn,
    invite: takesEntries && !tournament.club,
    changes: isHost && isLive,
    "new-time": status === "waiting",
    bundle: hasStarted,
    "bracket-panel": hasStarted && !isArena,
    "table-panel": isArena || !hasStarted || !isProjector,
  });
  showPodium(tournament);
  if (hasStarted && !isArena) showBracket(tournament, myId);
  showTable(tournament, myId, isHost ? { remove: (user) => send("POST", "/leave", { user: user.id }), seed: (entrants) => send("PATCH", "", { entrants }) } : null);
  fitTable();
  tick();
}

const isPastItsEnd = () => Date.parse(tournament.ends_at ?? "") <= serverNow();

function stage() {
  const { status } = tournament;
  if (status === "finished" || status === "cancelled") return status === "finished" ? gettext("Finished") : gettext("Called off");
  if (isArena) return gettext("Arena");
  return status === "running" ? roundName(currentRound(tournament), countRounds(tournament)) : gettext("Knockout");
}

/** @param {boolean} isIn */
function news(isIn) {
  const { status, scheduled_at, admission, players, minutes } = tournament;
  if (status === "cancelled") return tournament.started_at ? gettext("The tournament was called off.") : gettext("It was called off, or too few players came.");
  if (status === "finished") return byId("podium").hidden && !tournament.standings.some(({ points }) => points) ? gettext("Nobody scored.") : "";
  if (status === "running") return isArena && isPastItsEnd() ? gettext("The time is up. The last races are being played.") : "";
  return sentences(
    scheduled_at ? gettext("It starts %(time)s.", { time: localTime(scheduled_at) }) : gettext("It starts when its host says."),
    minutes ? gettext("It lasts %(time)s.", { time: duration(minutes * 60) }) : "",
    admission === "qualified" && (players ? gettext("The season’s table settles the seats at the start.") : gettext("Its seats are given after the season’s last night.")),
    admission === "invited" && !isIn && gettext("Its seats are kept for the players below."),
    isIn && gettext("You are in. Be on this page at the start."),
  );
}

function tick() {
  const left = tournament.status === "running" ? Date.parse(tournament.ends_at ?? "") - serverNow() : 0;
  byId("time-left").hidden = !(left > 0);
  if (left > 0) setText(byId("time-left"), gettext("%(time)s left", { time: clockTime(left + 999) }));
}

const name = byId("name", HTMLInputElement);
name.value = page.me?.name ?? "";
byId("join-form").onsubmit = actionHandler(async () => {
  page.me = await renameIfGuest(page.me ?? (await ensureUser(name.value)), name.value);
  if (!entry) await readEntry(); // so that a race made by joining counts as new
  await send("POST", "/join");
});

const leave = actionHandler(() => send("POST", "/leave"));
byId("leave").onclick = (event) => (isArena || !tournament.started_at ? leave(event) : confirmThen(gettext("Leave the knockout? You lose your match, and cannot come back."), gettext("Leave"), leave));

const start = actionHandler(() => send("POST", "/start"));
byId("start").onclick = (event) => {
  const time = tournament.scheduled_at && localTime(tournament.scheduled_at);
  return time ? confirmThen(gettext("It is not due until %(time)s, and some players may not be here yet.", { time }), gettext("Start anyway"), start) : start(event);
};
byId("stop").onclick = () => {
  const question = isArena && tournament.started_at ? gettext("End the arena now? Races that are under way still count.") : gettext("Call the tournament off? It will have no winner.");
  confirmThen(question, byId("stop").textContent ?? "", actionHandler(() => send("POST", "/stop")));
};

const [newName, readNewTime] = [byId("new-name", HTMLInputElement), prepareTimeField("new-start")];
newName.value = tournament.name;
byId("change-form").onsubmit = actionHandler(async () => {
  const scheduled_at = byId("new-time").hidden ? null : readNewTime();
  await send("PATCH", "", { name: newName.value, ...(scheduled_at && { scheduled_at }) });
  toast(scheduled_at ? gettext("Saved. The players are told the new time.") : gettext("Saved."));
});

const time = duration(tournament.ready_s);
setText(byId("ready-rule"), isArena
  ? gettext("You have %(time)s to be ready for each race. If you miss it, you are paused.", { time })
  : gettext("You have %(time)s to be ready for each race, or you lose the match. If neither player is, the better seed goes on.", { time }));

addEventListener("pageshow", (event) => event.persisted && location.reload());
setUpInvitation(page.link);
// Hundreds of players may be sent to their races at once, so the race page's scripts are fetched beforehand.
if (!isProjector) import(byId("race-script", HTMLLinkElement).href).catch(() => {});
setInterval(tick, 250);
render();
follow("tournament", page.id, receive, { online: showConnection });
