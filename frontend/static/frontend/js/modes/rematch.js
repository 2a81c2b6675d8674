// The race page of a rematch.

import { byId, onPlainClick, setText, setVisibility, toast } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { isolatedName } from "../lib/names.js";
import { goToSearch } from "../navigation/destinations.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";
import { giveUpSeat, showRunningScore } from "../race/play-again.js";

/** @import { Race } from "../lib/types.js" */

class Rematch extends Kind {
  /** @param {number} count */
  describeKeptSeats(count) {
    return ngettext("%(count)s seat kept for the rematch", "%(count)s seats kept for the rematch", count);
  }

  /**
   * @param {Race} race
   * @param {Race | null} before
   */
  onRace(race, before) {
    this.invitesByLink = race.players.length < race.seats; // otherwise the link would appear briefly when the last player accepts
    const gone = before?.players.find(({ user }) => !race.players.some((player) => player.user.id === user.id));
    if (gone && gone.user.id !== this.page.me?.id) toast(gettext("%(name)s has left the rematch.", { name: isolatedName(gone.user) }));
    showRunningScore(byId("lobby-score"), race, this.page.me?.id);
    this.#offerNewOpponent(race);
  }

  /**
   * Say if the opponent is not coming back, and offer the queue to those who may have met in it.
   * @param {Race} race
   */
  #offerNewOpponent(race) {
    const myId = this.page.me?.id;
    const isPlayingAPerson = race.seats === 2 && race.players.some(({ user }) => user.id === myId) && !race.players.some(({ user }) => user.bot);
    const [absent, ...more] = race.earlier_players;
    const hasMovedOn = isPlayingAPerson && absent && !more.length && race.players.length === 1 && !race.held_for.length;
    setText(byId("moved-on"), hasMovedOn ? gettext("%(name)s has moved on.", { name: isolatedName(absent) }) : "");
    const offersQueue = isPlayingAPerson && race.public;
    setVisibility({ "moved-on": hasMovedOn, "new-opponent": offersQueue, "queue-instead": offersQueue });
    for (const link of [byId("new-opponent"), byId("queue-instead")]) {
      onPlainClick(link, () => {
        giveUpSeat(race, myId);
        goToSearch();
      });
    }
  }

  /** @param {Race} race */
  lobbyTitle(race) {
    return race.held_for.length ? gettext("Rematch offered") : "";
  }

  /** @param {Race} race */
  mentionsRating(race) {
    return race.seats > 1;
  }
}

export const openView = racePageOpener(Rematch);
