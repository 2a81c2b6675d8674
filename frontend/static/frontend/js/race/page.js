// The race page: holds the Race, and shows the part of the page that suits it.

import { scoreOf } from "../board/piles.js";
import { announce, byId, pageData, setText, toast } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { sound } from "../lib/sound.js";
import { Connection } from "../live/connection.js";
import { showConnection } from "../live/offline.js";
import { ProgressList } from "../live/progress.js";
import { playersOf, withProgress, withRace } from "../live/race-state.js";
import { fetchGhost, ghostAt } from "../modes/ghost.js";
import { awaitNextRound } from "../series/next-round.js";
import { Deadline } from "./deadline.js";
import { Lobby } from "./lobby.js";
import { Rematch } from "./play-again.js";
import { showFindings, showResult } from "./result.js";
import { Table } from "./table.js";
import { Tension } from "./tension.js";
import { Watch } from "./watch.js";

/** @import { Game, GhostRun, Player, Race } from "../lib/types.js" */

const SCENES = ["lobby", "countdown", "table", "watch", "result", "cancelled"];

const page = pageData();
/** @type {Race | null} */
let race = null;
/** @type {GhostRun | null} */
let ghost = null;
/** @type {Promise<GhostRun> | null} */
let ghostFetched = null;
/** @type {Rematch | null} */
let rematch = null;
let scene = "";
let hasSeenLobby = false;
let ungreetedSince = Infinity;
let lateMoves = 0;
/** @type {{online: boolean, isBlocked?: boolean}} */
let line = { online: true };

const connection = new Connection(page.id, {
  message(message) {
    if (message.type === "race") takeRace(message.race);
    else if (message.type === "progress") takeProgress(message.player);
    else if (message.type === "board") watch.takeBoard(message);
    else if (message.type === "game") takeGame(message.game, message.ack);
    else if (message.type === "error" && "seq" in message) table.queue.refuse(message);
    // After a sign-out elsewhere, reconnecting tells whether this window's cookie still holds.
    else if (message.type === "error" && message.code !== "unauthenticated") toast(message.detail);
  },
  online(online, isBlocked) {
    line = { online, isBlocked };
    showLine();
    table.queue.disconnected();
    ungreetedSince = online ? performance.now() : Infinity;
  },
});
const table = new Table(page, (message) => connection.send(message), render);
const lobby = new Lobby(page, { race: takeRace, signedIn: () => connection.open() });
const besideBoard = new ProgressList(byId("progress"));
const watch = new Watch();
const tension = new Tension();
const deadline = new Deadline();

/** @param {Race} next */
function takeRace(next) {
  const before = race;
  race = withRace(race, next);
  deadline.noteRace(race);
  if (before) tellOfChanges(before, race);
  if (race.ghost) ghostFetched ??= fetchGhost(race.id).then((run) => (ghost = run));
  render();
}

/**
 * @param {Race} before
 * @param {Race} after
 */
function tellOfChanges(before, after) {
  const isOut = (/** @type {Race} */ { removed }) => removed.includes(page.me?.id ?? "");
  if (isOut(after) && !isOut(before)) toast(`The host has removed you from this ${after.series ? "series" : "race"}.`);
  if (after.void && !before.void) toast("The host has voided this round. It scores nothing, and will be played again.");
  if (after.void !== before.void && scene === "result") showOutcome(after);
}

/**
 * @param {Game} game
 * @param {number} [ack]
 */
function takeGame(game, ack) {
  deadline.noteMove(page.me?.id ?? "", game.seq, connection.clock.now());
  if (scene !== "result") table.receive(game, ack);
}

/** @param {Player} player */
function takeProgress(player) {
  if (!race) return;
  deadline.noteMove(player.user.id, player.seq, connection.clock.now());
  race = withProgress(race, player);
  showProgress(race);
}

/** @param {Race} race */
function sceneFor({ status, players }) {
  if (status !== "running") return status === "waiting" ? "lobby" : status === "finished" ? "result" : status;
  return players.some(({ user }) => user.id === page.me?.id) ? "table" : "watch";
}

function render() {
  if (!race) return;
  const entered = scene !== sceneFor(race);
  scene = sceneFor(race);
  for (const id of SCENES) byId(id).hidden = id !== scene;
  hasSeenLobby ||= scene === "lobby";
  if (scene === "lobby") lobby.show(race);
  if (scene === "table") table.show(race, deadline.of(race).isIdle);
  if (entered && scene !== "lobby") document.title = `${scene === "countdown" ? "Get ready! · " : ""}Duchess Race`;
  if (entered && scene === "countdown") announce("Get ready.");
  if (entered && scene === "table") {
    byId("prompt").before(byId("offline"), byId("signed-out")); // where they hide no card or score
    sound("go");
    announce("Go! Press B to hear the board, M for your moves, or ? for all the keys.");
  }
  if (entered && (scene === "result" || scene === "cancelled")) end(race);
  rematch?.follow(race);
  showProgress(race);
  showClocks();
  showLine();
}

function showLine() {
  const held = table.intents.isStopping ? "Your game stops then." : "Your moves are kept.";
  const kept = table.keepsMoves ? held : "Keep this page open.";
  const isPlaying = scene === "table" && table.queue.game?.status === "playing";
  showConnection(line.online || scene === "result" || scene === "cancelled", line.isBlocked, isPlaying ? kept : "");
}

/** @param {Race} race */
async function showOutcome(race) {
  showResult(race, page, await ghostFetched, lateMoves);
}

/** @param {Race} race */
async function end(race) {
  const seat = race.players.find(({ user }) => user.id === page.me?.id);
  const mayPlayAgain = scene === "result" && !(race.series || race.daily || race.ghost || race.practice);
  if (seat && mayPlayAgain) rematch = new Rematch(race, seat.user.id);
  if (seat && race.series && !race.removed.includes(seat.user.id)) awaitNextRound(race.series, race.id, seat.user.id);
  // The socket stays open only to bring an opponent's offer, or the voiding of a round.
  if (!(rematch && race.seats > 1) && !(race.series && scene === "result")) connection.close();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (scene === "result") {
    if (seat) lateMoves = table.dropUnsent(seat.seq);
    showFindings(race);
    await showOutcome(race);
    byId("result-title").focus();
  } else if (race.quick && hasSeenLobby && seat && (seat.ready || race.players.length === 1)) {
    location.replace("/quick?again");
  }
}

/** @param {Race} race */
function showProgress(race) {
  const elapsed = connection.clock.now() - Date.parse(race.starts_at ?? "");
  const players = [...playersOf(race), ...(ghost ? [ghostAt(ghost, elapsed)] : [])];
  if (scene === "watch") watch.show(race, players);
  const board = table.queue.expected?.board;
  if (scene !== "table" || !board) return;
  // The server sends a player no progress of their own: it is on their board.
  const own = players.find(({ user }) => user.id === page.me?.id);
  if (own && table.queue.game) {
    own.score = scoreOf(board);
    own.best = Math.max(own.best, scoreOf(table.queue.game.board));
  }
  besideBoard.show(players, page.me?.id);
  tension.follow(players, page.me?.id);
}

function showClocks() {
  const now = connection.clock.now();
  if (race?.quick && race.expires_at) {
    setText(byId("ready-by"), `Both must be ready within ${Math.max(0, Math.ceil((Date.parse(race.expires_at) - now) / 1000))} s.`);
  }
  if (!race?.starts_at || !race.ends_at) return;
  const elapsed = now - Date.parse(race.starts_at);
  const ending = deadline.of(race);
  if (scene !== "result") tension.tick(elapsed, ending.at - now, ending.isIdle && table.queue.game?.status === "playing");
  setText(byId("count"), String(Math.max(1, Math.ceil(-elapsed / 1000))));
  for (const prefix of ["", "watch-"]) {
    setText(byId(`${prefix}clock`), clockTime(elapsed));
    setText(byId(`${prefix}time-left`), `${clockTime(ending.at - now + 999)} left`);
  }
}

/** A player's socket is sent their Game at once. If it is not, the cookie is no longer theirs. */
function checkStillSignedIn() {
  if (scene !== "table" || table.queue.greeted) ungreetedSince = Math.max(ungreetedSince, performance.now());
  byId("signed-out").hidden = performance.now() - ungreetedSince < 5000;
}

setInterval(checkStillSignedIn, 1000);
setInterval(showClocks, 50);
setInterval(() => race && ghost && showProgress(race), 100);
connection.open();
