// The race page of a round of a series.

import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { showHere } from "../live/events.js";
import { playersOf } from "../live/race-state.js";
import { Kind, NO_HINTS_IN_A_RACE } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";
import { awaitNextRound, waitsForBoth } from "../series/next-round.js";

/** @import { Player, Race } from "../lib/types.js" */

class SeriesRound extends Kind {
  leadsToAnotherRace = true;
  removalNews = gettext("The host has removed you from this series.");
  removalQuestion = gettext("Take %(name)s out of this series?");
  hostMayStepDown = false;
  invitesByLink = false;
  removalIsFinal = true;
  leavingQuestion = gettext("Play no more rounds? Your points stay.");
  offersRematch = false;
  resultMayChange = true; // the host can void it

  /** @param {Race} race */
  onRace(race) {
    if (race.series) showHere(race.series);
    byId("to-standings").hidden = !race.removed.includes(this.page.me?.id ?? "");
  }

  /**
   * @param {Race} race
   * @param {Player | undefined} seat
   */
  onEnd({ id, series, status, host }, seat) {
    const myId = this.page.me?.id;
    if (series && myId && status === "finished" && (seat || host === myId)) awaitNextRound(series, id, myId, this.signal);
  }

  /** @param {Race} race */
  hostMayStart(race) {
    return !waitsForBoth(race);
  }

  /** @param {Race} race */
  hostMayEnd(race) {
    return race.void;
  }

  whyNoHints() {
    return NO_HINTS_IN_A_RACE;
  }

  /** @param {Race} race */
  prompts(race) {
    return race.void ? { urgent: gettext("The host has voided this round. It scores nothing.") } : {};
  }

  /** @param {Race} race */
  players(race) {
    return playersOf(race, race.void);
  }

  /** @param {Race} race */
  outcome(race) {
    return { results: this.players(race), caveats: race.caveats, headline: race.void ? gettext("This round is void") : "" };
  }
}

export const openView = racePageOpener(SeriesRound);
