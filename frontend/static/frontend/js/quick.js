// The search for a quick match's opponent. It offers a bot or a ghost if nobody comes.

import { api, actionHandler, ensureUser, keepTrying } from "./lib/api.js";
import { announce, byId, element, nameElement, setText } from "./lib/dom.js";
import { clockTime, describeResult } from "./lib/format.js";
import { gettext } from "./lib/i18n.js";
import { openRace } from "./lib/new-race.js";
import { repeatUntil, runAfter } from "./lib/timers.js";
import { listen, send, showHere } from "./live/events.js";
import { connectionMessage } from "./live/offline.js";
import { socketUser } from "./live/user-state.js";
import { goToRace } from "./navigation/destinations.js";
import { loadShell } from "./navigation/shells.js";

/** @import { EventMessage, User } from "./lib/types.js" */
/** @import { Handover } from "./navigation/views.js" */

const OFFER_AFTER_MS = 10_000;
const REDRAW_MS = 250;

/** @param {Handover} [handover] */
export const openView = (handover) => new Search(Boolean(handover));

class Search {
  #lifetime = new AbortController();
  #startedAt = performance.now();
  #sitsOutUntil = 0;
  #isWaiting = true;
  #problem = "";
  #usualNews = new URLSearchParams(location.search).has("again") ? gettext("That match was called off. You keep your place in the queue.") : (byId("news").textContent ?? "");
  #followsAnotherView;

  /** @param {boolean} followsAnotherView  False if the document was loaded with this view. */
  constructor(followsAnotherView) {
    const { signal } = this.#lifetime;
    this.#followsAnotherView = followsAnotherView;
    byId("race-bot").onclick = actionHandler(() => this.#raceInstead({ winnable: true, undo: "safe" }, Number(byId("level", HTMLSelectElement).value)));
    addEventListener("pageshow", (event) => event.persisted && location.reload(), { signal });
    repeatUntil(signal, REDRAW_MS, () => this.#render());
    runAfter(signal, OFFER_AFTER_MS, () => this.#offerBotOrGhost());
    this.#render();
    // A screen reader does not read a live region that arrives with its text already in it.
    if (followsAnotherView) announce(this.#usualNews);
    this.#joinQueue();
    loadShell("quick");
  }

  close() {
    this.#lifetime.abort();
  }

  /** Make a guest of a visitor who has no user, and then ask for a match whenever the event socket connects. */
  async #joinQueue() {
    const { signal } = this.#lifetime;
    try {
      if (!document.body.dataset.user) await keepTrying(ensureUser, { onDelay: (reason) => (this.#problem = reason), signal });
      listen({
        message: (message) => this.#receive(message),
        online: (online, isBlocked) => (online ? this.#askForMatch() : (this.#problem = connectionMessage(isBlocked))),
      }, signal);
    } catch (error) {
      this.#problem = /** @type {Error} */ (error).message;
    }
  }

  #askForMatch() {
    if (this.#isWaiting) send({ type: "queue" });
  }

  /** @param {EventMessage} message */
  #receive(message) {
    if (message.type === "error" && !message.topic) {
      // The player has signed out in another tab. A page load shows that, and makes them a guest.
      if (message.code === "unauthenticated" && this.#followsAnotherView) return location.reload();
      this.#problem = message.detail;
      if (message.retry_after) runAfter(this.#lifetime.signal, message.retry_after * 1000, () => this.#askForMatch());
    } else if (message.type === "race" && message.race.kind === "quick" && message.race.status === "waiting") {
      showHere(message.race.id); // hides it from the inbox: the `queue` message that opens it comes next
    } else if (message.type === "queue") {
      this.#problem = "";
      this.#sitsOutUntil = performance.now() + (message.sits_out_s ?? 0) * 1000;
      if (message.race && this.#isWaiting) this.#enterMatch(message.race);
    }
    this.#render();
  }

  #render() {
    const now = performance.now();
    const sitOutMs = this.#sitsOutUntil - now;
    setText(byId("news"), this.#problem || (sitOutMs > 0 ? gettext("You missed or left your last match, so you sit out for a moment.") : this.#usualNews));
    setText(byId("waited"), sitOutMs > 0 ? gettext("Back in %(time)s", { time: clockTime(sitOutMs + 999) }) : clockTime(now - this.#startedAt));
    const user = socketUser();
    if (user) byId("register-note").toggleAttribute("hidden", !user.guest);
  }

  /** @param {string} raceId */
  #enterMatch(raceId) {
    this.#isWaiting = false;
    showHere(raceId);
    // The socket greets its user before it answers `queue`.
    goToRace("quick", raceId, /** @type {User} */ (socketUser()), { replace: true });
  }

  /**
   * Leave the queue and open a race against a bot or a ghost. Rejoin the queue if that fails.
   * @param {object} options
   * @param {number} [botLevel]
   */
  async #raceInstead(options, botLevel) {
    this.#isWaiting = false;
    send({ type: "unqueue" });
    try {
      await api("DELETE", "/queue"); // this also calls off a match that was made just now
      await openRace(options, botLevel);
    } catch (error) {
      this.#isWaiting = !this.#lifetime.signal.aborted;
      this.#askForMatch();
      throw error;
    }
  }

  async #offerBotOrGhost() {
    byId("meanwhile").hidden = false;
    announce(gettext("Nobody yet. You can race a bot or a ghost instead, or keep waiting."));
    const { results } = await api("GET", "/ghosts").catch(() => ({ results: [] }));
    if (!results.length || this.#lifetime.signal.aborted) return;
    const ghost = results[Math.floor(Math.random() * results.length)];
    const labels = ghost.caveats.map((/** @type {{label: string}} */ { label }) => label);
    byId("ghost-name").replaceChildren(nameElement(ghost.user, gettext("ghost")), element("small", "", gettext("A recorded game: %(facts)s", { facts: [describeResult(ghost), ...labels].join(" · ") })));
    byId("race-ghost").onclick = actionHandler(() => this.#raceInstead({ ghost: { race: ghost.race, user: ghost.user.id } }));
    byId("ghost-offer").hidden = false;
  }
}
