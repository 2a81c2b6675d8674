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
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return patiently(send, tries - 1);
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
