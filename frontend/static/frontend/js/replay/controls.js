// The controls that play a replay, and step and seek through it.

import { api, keepTrying } from "../lib/api.js";
import { byId, setText, toast } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { normalizedKey } from "../lib/keys.js";

/** @import { Replay } from "../lib/types.js" */
/** @import { Playback } from "../review/playback.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Timeline } from "./timeline.js" */

const query = new URLSearchParams(location.search);

/**
 * @param {string} link  The URL of the race's or the contest's page.
 * @returns {Promise<Replay>}
 */
export const fetchReplay = (link) =>
  keepTrying(() => api("GET", `${new URL(link).pathname}/replay`), { onDelay: () => toast(gettext("The replay did not load. Trying again…")) }).catch((error) => {
    toast(error.message);
    throw error;
  });

/**
 * Choose the two players to show first: the one in the URL, then the viewer, then the best-placed others.
 * @param {Playback} playback
 * @param {string} [myId]
 */
export function initialPlayers(playback, myId) {
  const order = playback.games.map(({ user, place }, index) => ({
    index,
    rank: String(index) === query.get("player") ? -1 : user.id === myId ? 0 : place,
  }));
  return order.sort((a, b) => a.rank - b.rank).slice(0, 2).map(({ index }) => index);
}

export class PlaybackControls {
  #frame = 0;
  #slider = byId("scrub", HTMLInputElement);

  /**
   * Set up the controls, and seek to the move or time in the URL.
   * @param {Timeline} timeline
   * @param {Screen[]} screens
   * @param {() => void} render
   */
  constructor(timeline, screens, render) {
    this.timeline = timeline;
    this.render = render;
    const watched = () => screens.filter((screen) => screen.isVisible).map((screen) => screen.player);
    this.#slider.max = String(timeline.end);
    this.#slider.oninput = () => this.pauseAnd(() => timeline.seek(this.#slider.valueAsNumber));
    byId("play").onclick = () => (this.#frame ? this.pauseAnd() : this.#play());
    byId("back").onclick = () => this.pauseAnd(() => timeline.stepBack(watched()));
    byId("forward").onclick = () => this.pauseAnd(() => timeline.stepForward(watched()));
    window.onkeydown = (event) => this.#handleKey(event); // This replaces the controls of an earlier file.
    if (query.has("move")) timeline.seekMove(Number(query.get("player")), Number(query.get("move")));
    else if (query.has("t")) timeline.seek(Number(query.get("t")) || 0);
  }

  show() {
    const { ms, end } = this.timeline;
    this.#slider.value = String(ms);
    this.#slider.ariaValueText = clockTime(ms);
    setText(byId("time"), `${clockTime(ms)} / ${clockTime(end)}`);
    setText(byId("play"), this.#frame ? pgettext("a replay", "Pause") : pgettext("a replay", "Play"));
  }

  /** @param {() => void} [move] */
  pauseAnd(move) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    move?.();
    this.render();
  }

  #play() {
    const { timeline } = this;
    if (timeline.ms >= timeline.end) timeline.seek(0);
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      timeline.seek(timeline.ms + (now - last) * Number(byId("speed", HTMLSelectElement).value));
      last = now;
      this.#frame = timeline.ms < timeline.end ? requestAnimationFrame(advance) : 0;
      this.render();
    };
    advance();
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const [target, key] = [event.target, normalizedKey(event)];
    const isInUse = target instanceof HTMLSelectElement || (key === " " && target !== document.body && target !== this.#slider);
    const id = { ArrowLeft: "back", ArrowRight: "forward", " ": "play", k: "play" }[key];
    if (!id || isInUse || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    byId(id).click();
  }
}
