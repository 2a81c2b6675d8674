// The race page of a try at a daily deal, on its day or late.

import { gettext } from "../lib/i18n.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";

/** @import { Player, Race } from "../lib/types.js" */

class DailyAttempt extends Kind {
  offersRematch = false;

  whyNoHints() {
    return gettext("The daily deal has no hints.");
  }

  /**
   * @param {Race} race
   * @param {Player | undefined} seat
   */
  onEnd({ status, deal, daily }, seat) {
    if (seat && daily && status === "finished" && deal.sealed) import("../review/sealed.js").then((review) => review.showOwnReview(daily, seat, this.signal), () => {});
  }
}

export const openView = racePageOpener(DailyAttempt);
