// The document's single event socket, which all listeners share. It opens when the first listener is added.

import { Connection } from "./connection.js";
import { updateUserState } from "./user-state.js";

/** @import { EventMessage } from "../lib/types.js" */

/**
 * @typedef {object} Listener
 * @property {string} [topic]  A topic to watch while this listener is active. The listener still receives every topic's
 *   messages.
 * @property {(message: EventMessage) => void} message
 * @property {(online: boolean, isBlocked?: boolean) => void} [online]
 */

const PING_EVERY_MS = 15_000;

/** @type {Set<Listener>} */ const listeners = new Set();
/** @type {Connection<EventMessage> | null} */ let connection = null;
let isOnline = false;

/** The ids of the races, series and so on that this page shows in full. The inbox leaves out items about them. */
export const shownHere = new Set(location.pathname.split("/"));

/**
 * Record that this page shows the thing with this id, so that the inbox does not mention it.
 * @param {string} id
 */
export function showHere(id) {
  if (shownHere.has(id)) return;
  shownHere.add(id);
  dispatchEvent(new Event("shown-here"));
}

/** Forget the ids that the previous view showed, after a switch to another view. */
export function resetShownHere() {
  shownHere.clear();
  for (const part of location.pathname.split("/")) shownHere.add(part);
}

/**
 * Pass a message to every listener. A race page also calls it, with news that its own socket brought first.
 * @param {EventMessage} message
 */
export function deliver(message) {
  updateUserState(message);
  for (const listener of listeners) listener.message(message);
}

/** @param {object} message */
export const send = (message) => connection?.send(message);

/** @param {string | undefined} topic */
const isWanted = (topic) => topic && [...listeners].some((each) => each.topic === topic);

/** @param {string | undefined} topic */
const watch = (topic) => isWanted(topic) && send({ type: "watch", topic });

/**
 * @param {Listener} listener
 * @param {AbortSignal} [signal]
 */
export function listen(listener, signal) {
  listeners.add(listener);
  signal?.addEventListener("abort", () => {
    listeners.delete(listener);
    if (listener.topic && !isWanted(listener.topic)) send({ type: "unwatch", topic: listener.topic });
  });
  if (!connection) connect();
  else if (isOnline) {
    watch(listener.topic);
    listener.online?.(true);
  }
}

function connect() {
  disconnect();
  connection = new Connection("/events", {
    message(/** @type {EventMessage} */ message) {
      if (message.type === "error" && message.retry_after) setTimeout(() => watch(message.topic), message.retry_after * 1000);
      deliver(message);
    },
    online(online, isBlocked) {
      isOnline = online;
      if (online) for (const topic of new Set([...listeners].map((each) => each.topic))) watch(topic);
      for (const listener of listeners) listener.online?.(online, isBlocked);
    },
  }, PING_EVERY_MS);
  connection.open();
}

function disconnect() {
  connection?.close();
  [connection, isOnline] = [null, false];
}

// Reconnect after a sign-in, because a socket keeps the user whose cookie opened it.
addEventListener("signed-in", () => connection && connect());
// Without this, a page in the back/forward cache would keep its user online, and in the quick-match queue.
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && listeners.size && connect());
