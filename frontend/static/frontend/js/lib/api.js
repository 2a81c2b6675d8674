// The REST API, called with the session cookie.

import { toast } from "./dom.js";

/** @import { Problem, User } from "./types.js" */

export class Refused extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.errors ? Object.values(problem.errors).flat().join(" ") : problem.detail);
    this.code = problem.code;
  }
}

/**
 * @param {string} method
 * @param {string} url
 * @param {BodyInit} [body]
 * @returns {Promise<any>}
 */
export async function request(method, url, body) {
  // Read each time, since signing in changes it.
  const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const keepalive = method === "DELETE"; // it may be sent as the page closes
  const response = await fetch(url, { method, body, keepalive, headers: { "X-CSRFToken": csrf } }).catch(() => {
    throw new Refused({ code: "offline", detail: "The server cannot be reached. Try again." });
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw new Refused(answer ?? { code: "unavailable", detail: "That did not work. Reload the page." });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export function api(method, path, body) {
  return request(method, `/api/v1${path}`, body && JSON.stringify(body));
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Try a request again, a few times, while the server says that it is unavailable.
 * @template T
 * @param {() => Promise<T>} send
 * @returns {Promise<T>}
 */
export async function patiently(send, tries = 8) {
  try {
    return await send();
  } catch (error) {
    if (tries === 1 || !(error instanceof Refused && error.code === "unavailable")) throw error;
    await pause(1000);
    return patiently(send, tries - 1);
  }
}

/**
 * Ask, ever less often, until the answer has this field.
 * @param {string} path
 * @param {string} field
 */
export async function untilAnswered(path, field) {
  for (let wait = 400; ; wait = Math.min(wait * 1.3, 5000)) {
    const answer = await api("GET", path).catch(() => null);
    if (answer?.[field]) return answer;
    await pause(wait);
  }
}

/**
 * The session's user. A visitor who has none becomes a guest.
 * @returns {Promise<User>}
 */
export function ensureUser(name = "") {
  return request("POST", "/guest", new URLSearchParams({ name }));
}

/**
 * Make something as the session's user.
 * @param {string} path
 * @param {object} [body]
 */
export async function create(path, body) {
  await ensureUser();
  return patiently(() => api("POST", path, body));
}

/**
 * The user, under the name that they typed if they are a guest.
 * @param {User} user
 * @param {string} typed
 * @returns {Promise<User>}
 */
export async function renamed(user, typed) {
  const name = typed.trim();
  return user.guest && name && name !== user.name ? api("PATCH", "/me", { name }) : user;
}

/**
 * An event handler that runs one action at a time, and shows a refusal to the player.
 * @template {Event} E
 * @param {(event: E) => Promise<unknown>} action
 * @returns {(event: E) => Promise<void>}
 */
export function attempt(action) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action(event);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      toast(error.message);
    } finally {
      busy = false;
    }
  };
}
