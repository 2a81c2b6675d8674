// Tells a player that the site was down during their race.

import { gettext } from "../lib/i18n.js";

/** @import { Race } from "../lib/types.js" */

/** @param {Race} race */
export const wasInterrupted = ({ caveats }) => caveats.some(({ code }) => code === "interrupted");

export class Interruption {
  #wasRated = false;
  /** @type {Race | null} */ #race = null;

  /**
   * Store the latest Race. Return a message if it reports a new outage or a lost rating, and otherwise an empty string.
   * @param {Race} race
   */
  update(race) {
    const before = this.#race;
    this.#race = race;
    this.#wasRated ||= race.rated && race.status !== "waiting";
    if (!wasInterrupted(race) || (race.status !== "running" && race.status !== "countdown")) return "";
    const rating = this.hasMadeUnrated ? gettext("This race is no longer rated.") : "";
    const isNew = !before || !wasInterrupted(before) || (!before.paused && race.paused_ms > before.paused_ms);
    return isNew || before.rated !== race.rated ? [gettext("The site was away, and the clock stood still."), rating].join(" ").trim() : "";
  }

  get hasMadeUnrated() {
    return this.#wasRated && this.#race !== null && !this.#race.rated && wasInterrupted(this.#race);
  }

  /** The short line that stays above the board. */
  get reminder() {
    if (this.hasMadeUnrated) return gettext("The site was away, so this race is no longer rated.");
    return this.#race && wasInterrupted(this.#race) ? gettext("The site was away, and the clock stood still.") : "";
  }
}
