// The race page of an accepted challenge.

import { Kind } from "../race/kind.js";
import { RacePage } from "../race/page.js";

/** @import { Player, Race } from "../lib/types.js" */

class ChallengeRace extends Kind {
  hasHost = false;
  invitesByLink = false;
  leavingQuestion = "Leaving calls this race off.";

  /**
   * @param {Race} _race
   * @param {Player} seat
   */
  lobbyTitle(_race, seat) {
    return seat.ready ? "You are ready" : "Challenge accepted";
  }

  mentionsRating() {
    return true;
  }
}

new RacePage(ChallengeRace).open();
