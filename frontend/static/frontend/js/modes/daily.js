// The race page of an attempt at the daily deal.

import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";

class DailyAttempt extends Kind {
  offersRematch = false;

  whyNoHints() {
    return "The daily deal has no hints.";
  }
}

export const openView = racePageOpener(DailyAttempt);
