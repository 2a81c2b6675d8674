// A websocket that detects a dead connection, and keeps reconnecting until it is closed.

import { setServerNow } from "../lib/server-time.js";
import { repeatUntil } from "../lib/timers.js";
import { PingReports } from "./pings.js";
import { ServerClock } from "./server-clock.js";

/** @import { EventMessage, ServerMessage } from "../lib/types.js" */

const PING_EVERY_MS = 3000;
const DEAD_AFTER_MS = 7000;
const MAX_RETRY_MS = 3000;
const PROBE_EVERY_MS = 1000;
const GATEWAY_ERRORS = [502, 503, 504]; // what a proxy answers while the site behind it is down
const BLOCKED_AFTER_FAILURES = 3; // sockets in a row that fail while HTTP requests work

/** @template {ServerMessage | EventMessage} [Message=ServerMessage] */
export class Connection {
  clock = new ServerClock();
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {number[]} */ #pingsSentAt = [];
  #reports = new PingReports();
  #waitingSince = 0;
  #failures = 0;
  #failuresWhileReachable = 0;
  #retryTimer = 0;
  #probe = new AbortController(); // cancels the request that checks whether the site is up
  #lifetime = new AbortController();

  /**
   * @param {string} path  The path after /ws/v1.
   * @param {{message: (message: Message) => void, online: (online: boolean, isBlocked?: boolean) => void, latency?: (ms: number) => void}} on
   */
  constructor(path, on, pingEveryMs = PING_EVERY_MS) {
    this.url = `${location.origin.replace("http", "ws")}/ws/v1${path}`;
    this.on = on;
    const { signal } = this.#lifetime;
    repeatUntil(signal, pingEveryMs, () => this.#checkAlive());
    addEventListener("online", () => this.open(), { signal });
    addEventListener("offline", () => this.#handleDisconnect(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkAlive(), { signal });
  }

  /**
   * Open a new socket in place of any current one. Call it after a sign-in too, because a socket keeps the user whose
   * cookie opened it.
   */
  open() {
    if (this.#lifetime.signal.aborted) return;
    this.#discardSocket();
    const socket = (this.#socket = new WebSocket(this.url));
    this.#waitingSince = performance.now();
    socket.onopen = () => {
      this.#failuresWhileReachable = 0;
      this.on.online(true);
      this.reportLatencyAgain();
      this.#ping();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#handleDisconnect();
  }

  close() {
    this.#lifetime.abort();
    this.#discardSocket();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {Message} message */
  #receive(message) {
    this.#waitingSince = 0;
    if (message.type === "pong") {
      this.#failures = 0;
      const sentAt = this.#pingsSentAt.shift() ?? -Infinity;
      const roundTrip = performance.now() - sentAt;
      this.clock.observe(message.server_time, roundTrip);
      setServerNow(this.clock.now());
      if (this.on.latency && roundTrip < DEAD_AFTER_MS) this.#reportLatency(Math.round(roundTrip));
      return;
    }
    if (message.type === "race") {
      this.clock.observe(message.race.server_time);
      if (this.clock.seemsAheadOf(message.race.server_time) && !this.#pingsSentAt.length) this.#ping();
    }
    this.on.message(message);
  }

  /** @param {number} ms */
  #reportLatency(ms) {
    this.on.latency?.(ms);
    if (this.#reports.isDue(ms)) this.#ping({ latency_ms: ms });
  }

  /**
   * Send this player's latency with the next ping, even if it is unchanged. Another player may not have received it
   * yet.
   */
  reportLatencyAgain() {
    this.#reports = new PingReports();
  }

  /** Reconnect if the server has been silent for too long after a ping. Otherwise send another ping. */
  #checkAlive() {
    if (this.#waitingSince && performance.now() - this.#waitingSince > DEAD_AFTER_MS) this.#handleDisconnect();
    else this.#ping();
  }

  #ping(more = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#pingsSentAt.push(performance.now());
    this.#waitingSince ||= performance.now();
    this.send({ type: "ping", ...more });
  }

  #handleDisconnect() {
    if (this.#lifetime.signal.aborted) return;
    this.#discardSocket();
    this.on.online(false, this.#failuresWhileReachable >= BLOCKED_AFTER_FAILURES);
    const isFirst = !this.#failures;
    this.#retryWithin(Math.min(200 * 2 ** this.#failures++, MAX_RETRY_MS), () => (isFirst ? this.open() : this.#reopenWhenSiteAnswers()));
  }

  /**
   * Call `retry` after a random 50 to 100% of `ms`, so that clients do not all reach a restarted server at once.
   * @param {number} ms
   * @param {() => void} retry
   */
  #retryWithin(ms, retry) {
    this.#retryTimer = setTimeout(retry, ms * (0.5 + Math.random() / 2));
  }

  /**
   * Poll the site over HTTP, and open a socket once it answers. Retrying the socket itself would be slower, because a
   * browser delays each new socket for longer after every failure.
   */
  async #reopenWhenSiteAnswers() {
    const probe = this.#probe;
    this.#retryTimer = setTimeout(() => this.#handleDisconnect(), DEAD_AFTER_MS);
    const answer = await fetch("/api/v1/keys", { method: "HEAD", cache: "no-store", signal: probe.signal }).catch(() => null);
    if (probe.signal.aborted) return;
    clearTimeout(this.#retryTimer);
    this.#failuresWhileReachable = answer?.ok ? this.#failuresWhileReachable + 1 : 0;
    if (answer && !GATEWAY_ERRORS.includes(answer.status)) return this.open();
    this.#failures = 1;
    this.on.online(false);
    this.#retryWithin(PROBE_EVERY_MS, () => this.#reopenWhenSiteAnswers());
  }

  #discardSocket() {
    clearTimeout(this.#retryTimer);
    this.#probe.abort();
    // An aborted signal keeps the call stack of its abort, which would keep the previous view in memory.
    this.#probe = new AbortController();
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#pingsSentAt = [];
    this.#waitingSince = 0;
  }
}
