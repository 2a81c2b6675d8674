// The race page. It holds the current Race, and shows the scene for it: the lobby, the table, the result and so on.

import { announce, byId, pageData, setText, toast } from "../lib/dom.js";
import { clockTime, UNKNOWN_TIME } from "../lib/format.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { houseLevel, isAlone } from "../lib/names.js";
import { setTitle } from "../lib/site.js";
import { sound } from "../lib/sound.js";
import { repeatUntil } from "../lib/timers.js";
import { stayAwakeUntil } from "../lib/wake-lock.js";
import { deliver } from "../live/events.js";
import { showConnection } from "../live/offline.js";
import { Pings } from "../live/pings.js";
import { ProgressList } from "../live/progress.js";
import { RaceConnection } from "../live/race-connection.js";
import { elapsedIn, settledWinner, withProgress, withRace } from "../live/race-state.js";
import { remindToBeReady } from "../live/readiness.js";
import { showSchedule } from "../live/schedule.js";
import { RaceAlerts } from "./alerts.js";
import { Deadline } from "./deadline.js";
import { Interruption } from "./interruption.js";
import { Lobby } from "./lobby.js";
import { PlayAgain } from "./play-again.js";
import { showResult } from "./result.js";
import { RivalBoard } from "./rival-board.js";
import { Table } from "./table.js";
import { Watch } from "./watch.js";

/** @import { Game, Player, Race, ServerMessage } from "../lib/types.js" */
/** @import { Handover } from "../navigation/views.js" */
/** @import { Victory } from "./victory.js" */
/** @import { Kind } from "./kind.js" */

const SCENES = ["connecting", "lobby", "countdown", "table", "watch", "result", "cancelled"];
const TICK_MS = 50;
const OVERDUE_MS = 1500; // if a race is still running this long after its deadline, the site must be down

/**
 * Make the `openView` function that the module of a kind of race exports.
 * @param {typeof Kind} RaceKind
 * @returns {(handover?: Handover) => RacePage}
 */
export const racePageOpener = (RaceKind) => (handover) => new RacePage(RaceKind, handover).open();

class RacePage {
  #page = pageData();
  /** @type {Race | null} */ #race = null;
  /** @type {PlayAgain | null} */ #playAgain = null;
  /** @type {Victory | null} */ #victory = null;
  /** @type {{online: boolean, isBlocked?: boolean}} */ #connectionStatus = { online: true };
  #scene = "";
  #awaitingGameSince = Infinity;
  #lateMoves = 0;
  #kindLoaded = Promise.resolve();
  #untilRaceEnds = new AbortController();
  #progressBars = new ProgressList(byId("progress"));
  #watch = new Watch();
  #rival = new RivalBoard();
  #pings = new Pings();
  #hasWakeLock = false;
  #wasWatching = false;
  #alerts = new RaceAlerts();
  #deadline = new Deadline();
  #interruption = new Interruption();
  #hasReceivedRace = false; // whether the server has sent the Race on the current connection
  #knownElapsed = 0;
  #kind;
  #connection;
  #table;
  #lobby;

  /**
   * @param {typeof Kind} RaceKind
   * @param {Handover} handover
   */
  constructor(RaceKind, { me, connection } = {}) {
    this.#page.me ??= me ?? null;
    this.#kind = new RaceKind(this.#page, () => this.#render());
    this.#connection = connection ?? new RaceConnection(this.#page.id);
    this.#table = new Table(this.#kind, (message) => this.#connection.send(message), () => this.#render());
    this.#lobby = new Lobby(this.#kind, { race: (race) => this.#receiveRace(race), signedIn: () => this.#connection.open() });
  }

  open() {
    const { signal } = this.#untilRaceEnds;
    repeatUntil(signal, 1000, () => this.#checkStillSignedIn());
    repeatUntil(signal, TICK_MS, () => this.#tick());
    this.#kindLoaded = this.#kind.load();
    this.#connection.attach({
      message: (message) => this.#receive(message),
      online: (online, isBlocked) => {
        this.#connectionStatus = { online, isBlocked };
        this.#hasReceivedRace = false;
        this.#table.disconnected();
        this.#showConnectionStatus();
        this.#awaitingGameSince = online ? performance.now() : Infinity;
      },
      latency: (ms) => this.#receiveLatency(this.#myId, ms),
    });
    return this;
  }

  close() {
    this.#alerts.stopAlarm();
    this.#stopLiveParts();
    this.#connection.close();
    this.#playAgain?.close();
    this.#kind.close();
  }

  #stopLiveParts() {
    this.#untilRaceEnds.abort();
    this.#table.close();
    this.#watch.close();
    this.#rival.close();
  }

  /** Whether another view has replaced this one. It has the same element ids, so a late answer must not be drawn. */
  get #isClosed() {
    return this.#kind.signal.aborted;
  }

  get #myId() {
    return this.#page.me?.id ?? "";
  }

  /**
   * Whether the race's time is known. Without the server, the page cannot tell if the clock is running or the site is
   * down.
   */
  get #knowsTheTime() {
    return this.#hasReceivedRace && !this.#table.queue.isServerBusy;
  }

  /** The time on the race's clock in ms, or its last known value. */
  get #elapsed() {
    if (this.#race && this.#knowsTheTime) this.#knownElapsed = elapsedIn(this.#race, this.#connection.clock.now());
    return this.#knownElapsed;
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#hasReceivedRace ||= message.type === "race";
    if (message.type === "race") this.#receiveRace(message.race);
    else if (message.type === "progress") this.#receiveProgress(message.player);
    else if (message.type === "board" && this.#scene === "table") this.#rival.receive(message);
    else if (message.type === "board") this.#watch.receiveBoard(message);
    else if (message.type === "latency") this.#receiveLatency(message.user, message.ms);
    else if (message.type === "game") this.#receiveGame(message.game, message.ack);
    else if (message.type === "error" && message.seq !== undefined) this.#table.queue.refuse(message);
    // `unauthenticated` follows a sign-out in another window. Reconnecting shows whether this window's cookie is still
    // valid.
    else if (message.type === "error" && message.code !== "unauthenticated") toast(message.detail);
  }

  /** @param {Race} next */
  #receiveRace(next) {
    if (this.#isClosed) return;
    const before = this.#race;
    const race = (this.#race = withRace(before, next));
    if (race !== before) this.#deadline.noteRace(next);
    const outage = this.#interruption.update(race);
    if (outage) toast(outage);
    if (before && race.removed.includes(this.#myId) && !before.removed.includes(this.#myId)) toast(this.#kind.removalNews);
    const isSeated = (/** @type {Race} */ { players }) => players.some(({ user }) => user.id === this.#myId);
    const hasBegun = before?.status === "waiting" && (race.status === "countdown" || race.status === "running");
    if (hasBegun && isSeated(before) && !isSeated(race)) toast(gettext("You were not ready, so the race has started without you."));
    if (race.status === "waiting") showSchedule(race.scheduled_at);
    remindToBeReady(race, race.players.find(({ user }) => user.id === this.#myId));
    this.#kind.onRace(race, before);
    if (this.#scene === "result" && race.caveats.length !== before?.caveats.length) this.#showOutcome(race);
    this.#render();
  }

  /**
   * @param {Game} game
   * @param {number} [ack]
   */
  #receiveGame(game, ack) {
    this.#deadline.noteMove(this.#myId, game.seq, this.#elapsed);
    if (this.#scene !== "result") this.#table.receive(game, ack);
  }

  /** @param {Player} player */
  #receiveProgress(player) {
    if (!this.#race) return;
    this.#deadline.noteMove(player.user.id, player.seq, this.#elapsed);
    this.#race = withProgress(this.#race, player);
    if (this.#race.may_watch.length) this.#render(); // this move may have decided the race
    else this.#showProgress(this.#race);
  }

  /**
   * @param {string} userId
   * @param {number} ms
   */
  #receiveLatency(userId, ms) {
    this.#pings.note(userId, ms);
    if (this.#race) this.#showProgress(this.#race);
  }

  #render() {
    const race = this.#race;
    if (!race || this.#isClosed) return;
    const scene = sceneFor(race, this.#myId);
    const entered = scene !== this.#scene;
    const hasCleared = this.#table.queue.game?.status === "won" || race.players.some(({ user, status }) => user.id === this.#myId && status === "won");
    if (hasCleared && this.#scene === "table") this.#victory?.follow(race, this.#isOnTheirOwn(race));
    this.#table.isCelebrating = Boolean(this.#victory?.hasBegun);
    this.#scene = scene;
    for (const id of SCENES) byId(id).hidden = id !== (this.#victory?.isHolding ? "table" : scene);
    if (scene === "lobby") this.#lobby.show(race);
    if (scene === "table") this.#showTable(race);
    if (!this.#hasWakeLock && (scene === "countdown" || race.status === "running")) {
      this.#hasWakeLock = true;
      stayAwakeUntil(this.#untilRaceEnds.signal);
      this.#connection.reportLatencyAgain();
    }
    if (entered && scene !== "lobby") setTitle(scene === "countdown" ? gettext("Get ready!") : "");
    if (entered && scene === "countdown") announce(gettext("Get ready."));
    if (entered && scene === "table") {
      byId("prompt").before(byId("offline"), byId("signed-out")); // there they cover no card or score
      sound("go");
      this.#prepareVictory();
      announce(gettext("Go! Press B to hear the board, M for your moves, or ? for all the keys."));
    }
    if (entered && (scene === "result" || scene === "cancelled")) this.#end(race);
    this.#playAgain?.follow(race);
    this.#showProgress(race);
    this.#tick();
    this.#showConnectionStatus();
  }

  /** @param {Race} race */
  #isOnTheirOwn(race) {
    return isAlone(race, this.#myId) && !this.#kind.leadsToAnotherRace;
  }

  /** Load the celebration only now, so that a lobby opens sooner. Without it, a win leads straight to the result. */
  async #prepareVictory() {
    const module = await import("./victory.js").catch(() => null);
    if (!module || this.#isClosed) return;
    this.#victory = new module.Victory(this.#table.view, this.#kind.signal, () => this.#render());
    this.#render();
  }

  /** @param {Race} race */
  #showTable(race) {
    const [table, isADuel] = [this.#table, race.players.length === 2 && !race.removed.includes(this.#myId)];
    const winner = isADuel ? settledWinner(this.#playersOf(race)) : undefined;
    byId("table").classList.toggle("untimed", !this.#kind.isTimed);
    byId("table").classList.toggle("alone", this.#playersOf(race).every(({ user }) => user.id === this.#myId || houseLevel(user)));
    if (isADuel) {
      const stop = table.queue.game?.status === "playing" ? () => table.intents.play("stop") : null;
      this.#offerToPlayAgain(race)?.showAtTheTable(Boolean(winner), stop);
    }
    table.show(race, {
      mustKeepMoving: this.#deadline.of(race).isIdle,
      isWatching: (this.#wasWatching = this.#rival.isShown),
      winnerId: winner?.user.id,
      isRematchOffered: this.#playAgain?.isOffered ?? false,
      interruption: this.#interruption.reminder,
    });
  }

  /** @param {Race} race */
  #offerToPlayAgain(race) {
    const { me } = this.#page;
    if (me && this.#kind.offersRematch) this.#playAgain ??= new PlayAgain(race, me, () => this.#render());
    return this.#playAgain;
  }

  /**
   * Stop the parts of the page that serve a live race, and show the result if there is one.
   * @param {Race} race
   */
  async #end(race) {
    const seat = race.players.find(({ user }) => user.id === this.#myId);
    const hasResult = race.status === "finished";
    if (seat && hasResult) this.#offerToPlayAgain(race)?.finish(race);
    if (seat && hasResult) this.#lateMoves = this.#table.dropUnsent(seat.seq);
    // Keep the socket open only if it may still bring an opponent's rematch offer, or a change to the result.
    if (!(this.#playAgain && race.seats > 1) && !(hasResult && this.#kind.resultMayChange)) this.#connection.close();
    this.#stopLiveParts();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (seat) deliver({ type: "race", race }); // the event socket may be slower, and the next view must not list this race as live
    this.#kind.onEnd(race, seat);
    if (!hasResult) return;
    if (!race.deal.sealed) this.#showFindings(race);
    await this.#showOutcome(race);
    if (this.#isClosed) return;
    if (this.#victory?.isHolding) this.#victory.present();
    else byId("result-title").focus();
    const offersGames = this.#isOnTheirOwn(race);
    if (offersGames || seat?.status === "won") (await import("./next-steps.js").catch(() => null))?.showNextSteps(race.id, offersGames, this.#kind.signal);
  }

  /** @param {Race} race */
  async #showOutcome(race) {
    await this.#kindLoaded;
    if (!this.#isClosed) showResult(race, this.#kind, { lateMoves: this.#lateMoves, wasRated: this.#interruption.hasMadeUnrated });
  }

  /**
   * Show the chart and the review. Their scripts load only now, so that a lobby opens sooner.
   * @param {Race} race
   */
  async #showFindings(race) {
    const status = byId("costliest");
    const findings = await import("./findings.js").catch(() => setText(status, gettext("The review could not be loaded. Reload the page to read it.")));
    await findings?.showFindings(this.#kind.replayPath(race), this.#myId, race.players.map(({ user }) => user), this.#kind.signal);
  }

  #showConnectionStatus() {
    const [table, scene] = [this.#table, this.#scene];
    const waiting = table.unsentCount ? ngettext("Your moves are kept: %(count)s to send.", "Your moves are kept: %(count)s to send.", table.unsentCount) : gettext("Your moves are kept.");
    const held = table.intents.isStopping ? gettext("Your game stops then.") : waiting;
    const kept = table.keepsMoves ? held : gettext("Keep this page open.");
    const isPlaying = scene === "table" && table.queue.game?.status === "playing";
    const isTimed = (scene === "table" || scene === "watch") && !this.#connectionStatus.isBlocked;
    showConnection(this.#connectionStatus.online || scene === "result" || scene === "cancelled", this.#connectionStatus.isBlocked, isPlaying ? kept : "", isTimed ? gettext("If the site is down, the clock stands still.") : "");
  }

  /**
   * Return the players to show, with the viewer's counts taken from their own board.
   * @param {Race} race
   */
  #playersOf(race) {
    const { expected, game } = this.#table.queue;
    const players = this.#kind.players(race, this.#elapsed);
    return players.map((player) => (player.user.id === this.#myId && game && expected ? this.#table.ownProgress.of(player, game, expected.board) : player));
  }

  /** @param {Race} race */
  #showProgress(race) {
    const players = this.#playersOf(race);
    if (this.#scene === "watch") this.#watch.show(race, players, this.#pings);
    if (this.#scene !== "table" || !this.#table.queue.game) return;
    this.#progressBars.show(players, this.#myId, isAlone(race, this.#myId) ? undefined : this.#pings);
    this.#alerts.follow(players, this.#myId);
  }

  #tick() {
    const [race, now] = [this.#race, this.#connection.clock.now()];
    if (race && this.#knowsTheTime && this.#kind.onTick(race, now)) this.#showProgress(race);
    if (race && this.#scene === "table") {
      if (!this.#victory?.isHolding) this.#rival.follow(race, this.#myId);
      if (this.#rival.isShown !== this.#wasWatching) this.#showTable(race);
    }
    if (race?.starts_at && race.ends_at) this.#showClocks(race);
  }

  /** @param {Race} race */
  #showClocks(race) {
    const [elapsed, ending] = [this.#elapsed, this.#deadline.of(race)];
    const left = ending.at - elapsed;
    const isKnown = this.#knowsTheTime && left > -OVERDUE_MS;
    const moveWouldHelp = ending.isIdle && this.#table.queue.game?.status === "playing";
    if (isKnown && this.#scene !== "result") this.#alerts.tick(elapsed, left, moveWouldHelp);
    else this.#alerts.stopAlarm();
    setText(byId("count"), isKnown ? String(Math.max(1, Math.ceil(-elapsed / 1000))) : "…");
    for (const prefix of ["", "watch-"]) {
      setText(byId(`${prefix}clock`), isKnown ? clockTime(elapsed) : UNKNOWN_TIME);
      setText(byId(`${prefix}time-left`), isKnown ? gettext("%(time)s left", { time: clockTime(left + 999) }) : pgettext("the time left", "unknown"));
    }
  }

  /**
   * Show the "signed out" notice if the player's Game has not arrived. The server sends it as soon as a player
   * connects, so its absence means that the cookie is no longer theirs.
   */
  #checkStillSignedIn() {
    if (this.#scene !== "table" || this.#table.queue.hasReceivedGame) this.#awaitingGameSince = Math.max(this.#awaitingGameSince, performance.now());
    byId("signed-out").hidden = performance.now() - this.#awaitingGameSince < 5000;
  }
}

/**
 * @param {Race} race
 * @param {string} myId
 */
function sceneFor({ status, players }, myId) {
  if (status !== "running") return status === "waiting" ? "lobby" : status === "finished" ? "result" : status;
  return players.some(({ user }) => user.id === myId) ? "table" : "watch";
}
