// The race page: holds the Race, and shows the part of the page that suits it.

import { scoreOf } from "../board/piles.js";
import { announce, byId, pageData, setText, toast } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { sound } from "../lib/sound.js";
import { Connection } from "./connection.js";
import { Lobby } from "./lobby.js";
import { ProgressList } from "./progress.js";
import { showResult } from "./result.js";
import { Table } from "./table.js";
import { Tension } from "./tension.js";
import { Watch } from "./watch.js";

/** @import { Player, Race } from "../lib/types.js" */

const SCENES = ["lobby", "countdown", "table", "watch", "result", "cancelled"];

const page = pageData();
/** @type {Race | null} */
let race = null;
let scene = "";
let ungreetedSince = Infinity;

const connection = new Connection(page.raceId, {
  message(message) {
    if (message.type === "race") takeRace(message.race);
    else if (message.type === "progress") takeProgress(message.player);
    else if (message.type === "board") watch.takeBoard(message);
    else if (message.type === "game") table.queue.receive(message.game, message.ack);
    else if (message.type === "error" && "seq" in message) table.queue.refuse(message);
    // After a sign-out elsewhere, reconnecting tells whether this window's cookie still holds.
    else if (message.type === "error" && message.code !== "unauthenticated") toast(message.detail);
  },
  online(online) {
    byId("offline").hidden = online;
    table.queue.disconnected();
    ungreetedSince = online ? performance.now() : Infinity;
  },
});
const table = new Table((message) => connection.send(message), render);
const lobby = new Lobby(page, { race: takeRace, signedIn: () => connection.open() });
const besideBoard = new ProgressList(byId("progress"));
const watch = new Watch();
const tension = new Tension();

/** @param {Race} next */
function takeRace(next) {
  if (race && next.version < race.version) return;
  const held = race?.players ?? [];
  race = next;
  // Progress may have overtaken this Race on the way.
  race.players = next.players.map((player) => {
    const known = held.find(({ user }) => user.id === player.user.id);
    return known && known.seq > player.seq ? known : player;
  });
  render();
}

/** @param {Player} player */
function takeProgress(player) {
  if (!race || race.status === "finished") return;
  race.players = race.players.map((known) =>
    known.user.id === player.user.id && known.seq <= player.seq ? player : known,
  );
  showProgress(race);
}

/** @param {Race} race */
function sceneFor({ status, players }) {
  if (status !== "running") return { waiting: "lobby", finished: "result" }[status] ?? status;
  return players.some(({ user }) => user.id === page.me?.id) ? "table" : "watch";
}

function render() {
  if (!race) return;
  const entered = scene !== sceneFor(race);
  scene = sceneFor(race);
  for (const id of SCENES) byId(id).hidden = id !== scene;
  if (scene === "lobby") lobby.show(race);
  if (scene === "table") table.show(race);
  if (entered && scene !== "lobby") document.title = `${scene === "countdown" ? "Get ready! · " : ""}Duchess Race`;
  if (entered && scene === "countdown") announce("Get ready.");
  if (entered && scene === "table") {
    sound("go");
    announce("Go! Press B to hear the board, M for your moves, or ? for all the keys.");
  }
  if (entered && scene === "result") showResult(race, page.me?.id);
  if (entered && (scene === "result" || scene === "cancelled")) {
    connection.close();
    byId("offline").hidden = true;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    byId("result-title").focus();
  }
  showProgress(race);
  showClocks();
}

/** @param {Race} race */
function showProgress(race) {
  const { players } = race;
  if (scene === "watch") watch.show(race);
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
  if (!race?.starts_at || !race.ends_at) return;
  const now = connection.clock.now();
  const elapsed = now - Date.parse(race.starts_at);
  if (scene !== "result") tension.tick(elapsed, Date.parse(race.ends_at) - now);
  setText(byId("count"), String(Math.max(1, Math.ceil(-elapsed / 1000))));
  for (const prefix of ["", "watch-"]) {
    setText(byId(`${prefix}clock`), clockTime(elapsed));
    setText(byId(`${prefix}time-left`), `${clockTime(Date.parse(race.ends_at) - now + 999)} left`);
  }
}

/** A player's socket is sent their Game at once. If it is not, the cookie is no longer theirs. */
function checkStillSignedIn() {
  if (scene !== "table" || table.queue.greeted) ungreetedSince = Math.max(ungreetedSince, performance.now());
  byId("signed-out").hidden = performance.now() - ungreetedSince < 5000;
}

setInterval(checkStillSignedIn, 1000);
setInterval(showClocks, 50);
connection.open();
