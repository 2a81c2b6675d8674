// The race page of an accepted challenge.

import { byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { isDeleted, isolatedName } from "../lib/names.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";

/** @import { Player, Race, User } from "../lib/types.js" */

class ChallengeRace extends Kind {
  hasHost = false;
  invitesByLink = false;
  leavingQuestion = gettext("Leaving calls this race off.");
  /** @type {User | undefined} */ #rival;

  /** @param {Race} race */
  onRace({ players }) {
    this.#rival = players.find(({ user }) => user.id !== this.page.me?.id)?.user ?? this.#rival;
  }

  /**
   * @param {Race} race
   * @param {Player | undefined} seat
   */
  onEnd({ players }, seat) {
    const left = seat && this.#rival ? gettext("%(name)s left before the start.", { name: isolatedName(this.#rival) }) : gettext("A player left before the start.");
    setText(byId("why-cancelled"), players.length < 2 ? left : gettext("It needed both players to be ready within 10 minutes."));
    if (seat && this.#rival && !isDeleted(this.#rival)) Object.assign(byId("challenge-again"), { href: `/players/${this.#rival.id}/challenge`, textContent: gettext("Challenge again") });
  }

  /**
   * @param {Race} _race
   * @param {Player} seat
   */
  lobbyTitle(_race, seat) {
    return seat.ready ? gettext("You are ready") : gettext("Challenge accepted");
  }

  mentionsRating() {
    return true;
  }
}

export const openView = racePageOpener(ChallengeRace);
