// The race page of an attempt at the daily deal.

import { gettext } from "../lib/i18n.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";

class DailyAttempt extends Kind {
  offersRematch = false;

  whyNoHints() {
    return gettext("The daily deal has no hints.");
  }
}

export const openView = racePageOpener(DailyAttempt);
