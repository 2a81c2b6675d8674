// The race page of a game that opens with copied moves.

import { Kind } from "../race/kind.js";
import { RacePage } from "../race/page.js";

class Practice extends Kind {
  offersRematch = false;
  offersChallenge = false;

  prompts() {
    return { idle: "Practice: this game counts in no table." };
  }
}

new RacePage(Practice).open();
