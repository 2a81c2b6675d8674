// The race page of a game in a contest. The progress of those who played earlier is played back beside it.

import { api, keepTrying } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { withPlaces } from "../lib/standings.js";
import { showHere } from "../live/events.js";
import { follow } from "../live/following.js";
import { finishedEntries, playerAtTime } from "../live/recorded.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";

/** @import { Contest, Race, Run } from "../lib/types.js" */

const REDRAW_MS = 200;

const contestId = JSON.parse(byId("contest-id").textContent ?? "");

class ContestEntry extends Kind {
  offersRematch = false;
  /** @type {Contest | null} */ #contest = null;
  /** @type {Run[]} */ #runs = [];
  /** @type {Race | null} */ #race = null;
  #drawnAt = 0;

  async load() {
    showHere(contestId);
    this.#receiveContest(await keepTrying(() => api("GET", `/contests/${contestId}`)));
    follow("contest", contestId, (latest) => this.#receiveContest(latest), { signal: this.signal });
  }

  /** @param {Race} race */
  onRace(race) {
    this.#race = race;
  }

  /**
   * @param {Race} _race
   * @param {number} now
   */
  onTick(_race, now) {
    if (!this.#runs.length || now - this.#drawnAt < REDRAW_MS) return false;
    this.#drawnAt = now;
    return true;
  }

  whyNoHints() {
    return gettext("A contest has no hints.");
  }

  /**
   * @param {Race} race
   * @param {number} elapsed
   */
  players(race, elapsed) {
    const others = this.#runs.filter((run) => run.race !== race.id);
    return [...super.players(race, elapsed), ...others.map((run) => playerAtTime(run, elapsed))];
  }

  prompts() {
    return this.#runs.length ? { idle: gettext("The others played earlier.") } : {};
  }

  replayPath() {
    return `/contests/${contestId}/replay`;
  }

  /** @param {Race} race */
  outcome(race) {
    if (this.#contest?.status === "finished") return { results: this.#contest.entries, caveats: race.caveats };
    const others = this.#contest ? finishedEntries(this.#contest).filter((entry) => entry.race !== race.id) : [];
    const results = withPlaces([race.players[0], ...others]);
    return {
      results,
      caveats: race.caveats,
      headline: race.host === this.page.me?.id ? gettext("Your game is in") : gettext("This game is in"),
      summary: others.length ? gettext("So far it is %(ordinal)s of %(players)s.", { ordinal: ordinal(results[0].place), players: results.length }) : gettext("It is the first to be played."),
    };
  }

  /** @param {Contest} latest */
  #receiveContest(latest) {
    const wasSealed = this.#contest?.status === "open" || this.#race?.deal.sealed;
    this.#contest = latest;
    const isOpen = latest.status === "open";
    if (isOpen && finishedEntries(latest).length > this.#runs.length && this.#race?.status !== "finished") this.#loadRuns();
    // The contest has just finished. A reload shows the full result and the review.
    if (wasSealed && !isOpen) location.reload();
  }

  async #loadRuns() {
    const { results } = await keepTrying(() => api("GET", `/contests/${contestId}/runs`));
    if (results.length > this.#runs.length) this.#runs = results;
  }
}

export const openView = racePageOpener(ContestEntry);
