// Calls the REST API with the session cookie.

import { toast } from "./dom.js";
import { gettext, PAGE_LANGUAGE } from "./i18n.js";
import { pause } from "./timers.js";

/** @import { Problem, User } from "./types.js" */

export class ApiError extends Error {
  /**
   * @param {Pick<Problem, "detail" | "errors" | "retry_after"> & {code: string}} problem  The server's problem
   *   document, or one that `request` makes when there is no usable answer.
   */
  constructor(problem) {
    super(problem.errors ? Object.values(problem.errors).flat().join(" ") : problem.detail);
    this.code = problem.code;
    this.isShortLived = problem.code === "unavailable" || (problem.retry_after ?? Infinity) <= 2;
  }
}

/**
 * Send a request and return its JSON answer. Throw an `ApiError` if it fails.
 * @param {string} method
 * @param {string} url
 * @param {BodyInit} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function request(method, url, body, headers) {
  // A GET needs no CSRF token, and a sandboxed frame may not read cookies at all. Other methods read the token each
  // time, because signing in changes it.
  /** @type {Record<string, string>} */
  const csrf = method === "GET" ? {} : { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "" };
  const keepalive = method === "DELETE"; // a DELETE may be sent as the page closes
  const response = await fetch(url, { method, body, keepalive, headers: { ...PAGE_LANGUAGE, ...csrf, ...headers } }).catch(() => {
    throw new ApiError({ code: "offline", detail: gettext("The server cannot be reached. Try again.") });
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && (answer || response.status === 204)) return answer;
  throw new ApiError(answer?.code ? answer : { code: "unavailable", detail: gettext("The server is not answering. Try again in a moment.") });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 */
export function api(method, path, body, headers) {
  return request(method, `/api/v1${path}`, body && JSON.stringify(body), headers);
}

/**
 * Retry a request once a second, up to `tries` times in all, while the server says that its error is short-lived.
 * @template T
 * @param {() => Promise<T>} send
 * @returns {Promise<T>}
 */
export async function retryBriefly(send, tries = 20) {
  try {
    return await send();
  } catch (error) {
    if (tries === 1 || !(error instanceof ApiError && error.isShortLived)) throw error;
    await pause(1000);
    return retryBriefly(send, tries - 1);
  }
}

const TEMPORARY_ERROR_CODES = ["offline", "unavailable", "rate_limited", "server_error"];

/**
 * Retry a request, at growing intervals, until it succeeds or fails with an error that is not temporary.
 * Once `signal` is aborted, the retries stop and the promise never settles, so the caller's remaining code does not run.
 * @template T
 * @param {() => Promise<T>} send
 * @param {{onDelay?: (reason: string) => void, signal?: AbortSignal}} options  `onDelay` is called after each temporary failure.
 * @returns {Promise<T>}
 */
export async function keepTrying(send, { onDelay, signal } = {}) {
  for (let wait = 400; !signal?.aborted; wait = Math.min(wait * 1.3, 5000)) {
    const [outcome] = await Promise.allSettled([send()]);
    if (signal?.aborted) break;
    if (outcome.status === "fulfilled") return outcome.value;
    const error = outcome.reason;
    if (!(error instanceof ApiError && TEMPORARY_ERROR_CODES.includes(error.code))) throw error;
    onDelay?.(error.message);
    await pause(wait);
  }
  return new Promise(() => {});
}

/**
 * Return the session's user, and create a guest if the visitor has none.
 * @returns {Promise<User>}
 */
export async function ensureUser(name = "") {
  const invite = new URLSearchParams(location.search).get("invite") ?? ""; // a club's link admits to the site too
  const user = await request("POST", "/guest", new URLSearchParams({ name, invite }));
  if (document.body.dataset.user !== user.id) {
    document.body.dataset.user = user.id;
    dispatchEvent(new Event("signed-in"));
  }
  return user;
}

/**
 * Create a resource with a POST as the session's user, creating a guest first if needed.
 * @param {string} path
 * @param {object} [body]
 */
export async function create(path, body) {
  await ensureUser();
  // The idempotency key stops a retry from creating a duplicate.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return retryBriefly(() => api("POST", path, body, { "Idempotency-Key": key }));
}

/**
 * Rename a guest to the name that they typed, and return the user. An account is returned unchanged.
 * @param {User} user
 * @param {string} typed
 * @returns {Promise<User>}
 */
export async function renameIfGuest(user, typed) {
  const name = typed.trim();
  return user.guest && name && name !== user.name ? api("PATCH", "/me", { name }) : user;
}

/**
 * Wrap an async action as an event handler. The handler ignores events while the action is running, and shows an
 * `ApiError` as a toast.
 * @template {Event} E
 * @param {(event: E) => Promise<unknown>} action
 * @returns {(event: E) => Promise<void>}
 */
export function actionHandler(action) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action(event);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      toast(error.message);
    } finally {
      busy = false;
    }
  };
}
