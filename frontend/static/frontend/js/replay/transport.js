// The controls that play a replay, and step and seek through it.

import { api, keepTrying } from "../lib/api.js";
import { byId, setText, toast } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { normalizedKey } from "../lib/keys.js";

/** @import { Replay } from "../lib/types.js" */
/** @import { Reel } from "../review/reel.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Timeline } from "./timeline.js" */

const asked = new URLSearchParams(location.search);

/**
 * @param {string} link  To the race or the contest.
 * @returns {Promise<Replay>}
 */
export const fetchReplay = (link) =>
  keepTrying(() => api("GET", `${new URL(link).pathname}/replay`), { onDelay: () => toast("The replay did not load. Trying again…") }).catch((error) => {
    toast(error.message);
    throw error;
  });

/**
 * The player asked for, or else the viewer, beside the best of the rest.
 * @param {Reel} reel
 * @param {string} [myId]
 */
export function firstOnScreen(reel, myId) {
  const order = reel.games.map(({ user, place }, index) => ({
    index,
    rank: String(index) === asked.get("player") ? -1 : user.id === myId ? 0 : place,
  }));
  return order.sort((a, b) => a.rank - b.rank).slice(0, 2).map(({ index }) => index);
}

export class Transport {
  #frame = 0;
  #scrub = byId("scrub", HTMLInputElement);

  /**
   * It starts at the moment that the address names.
   * @param {Timeline} timeline
   * @param {Screen[]} screens
   * @param {() => void} render
   */
  constructor(timeline, screens, render) {
    this.timeline = timeline;
    this.render = render;
    const watched = () => screens.filter((screen) => screen.isVisible).map((screen) => screen.player);
    this.#scrub.max = String(timeline.end);
    this.#scrub.oninput = () => this.pauseAnd(() => timeline.seek(this.#scrub.valueAsNumber));
    byId("play").onclick = () => (this.#frame ? this.pauseAnd() : this.#play());
    byId("back").onclick = () => this.pauseAnd(() => timeline.stepBack(watched()));
    byId("forward").onclick = () => this.pauseAnd(() => timeline.stepForward(watched()));
    addEventListener("keydown", (event) => this.#press(event));
    if (asked.has("move")) timeline.seekMove(Number(asked.get("player")), Number(asked.get("move")));
    else if (asked.has("t")) timeline.seek(Number(asked.get("t")) || 0);
  }

  show() {
    const { ms, end } = this.timeline;
    this.#scrub.value = String(ms);
    this.#scrub.ariaValueText = clockTime(ms);
    setText(byId("time"), `${clockTime(ms)} / ${clockTime(end)}`);
    setText(byId("play"), this.#frame ? "Pause" : "Play");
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
  #press(event) {
    const [target, key] = [event.target, normalizedKey(event)];
    const isInUse = target instanceof HTMLSelectElement || (key === " " && target !== document.body && target !== this.#scrub);
    const id = { ArrowLeft: "back", ArrowRight: "forward", " ": "play", k: "play" }[key];
    if (!id || isInUse || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    byId(id).click();
  }
}
