// A race's socket, which can be opened before the race's page is. It keeps the latest messages until that page attaches.

import { Connection } from "./connection.js";

/** @import { Race, ServerMessage } from "../lib/types.js" */

/** @extends {Connection<ServerMessage>} */
export class RaceConnection extends Connection {
  /** @type {(race: Race) => void} Called with each state of the race, until `attach`. */
  onRace = () => {};
  /** @type {Map<string, ServerMessage>} The latest of each type, and for `progress` the latest of each player. */
  #backlog = new Map();
  /** @type {[online: boolean, isBlocked?: boolean] | null} */ #status = null;

  /**
   * Open the socket.
   * @param {string} raceId
   */
  constructor(raceId) {
    super(`/races/${raceId}`, {
      message: (message) => this.#keep(message),
      online: (...status) => {
        this.#status = status;
        this.#backlog.clear();
      },
    });
    this.open();
  }

  /**
   * Wait until the socket reports the race with this user in a seat. This replaces `onRace`.
   * @param {string} userId
   * @returns {Promise<void>}
   */
  untilSeated(userId) {
    return new Promise((resolve) => {
      this.onRace = ({ players }) => players.some(({ user }) => user.id === userId) && resolve();
      const latest = this.#backlog.get("race");
      if (latest?.type === "race") this.onRace(latest.race);
    });
  }

  /**
   * Send everything to these handlers from now on, starting with what has already arrived.
   * @param {Connection["on"]} handlers
   */
  attach(handlers) {
    this.on = handlers;
    if (this.#status) handlers.online(...this.#status);
    for (const message of this.#backlog.values()) handlers.message(message);
    this.#backlog.clear();
  }

  /** @param {ServerMessage} message */
  #keep(message) {
    if (message.type === "race" || message.type === "game") this.#backlog.set(message.type, message);
    else if (message.type === "progress") this.#backlog.set(`progress ${message.player.user.id}`, message);
    if (message.type === "race") this.onRace(message.race);
  }
}
