// The race page of an untimed solo game.

import { localTime } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";

/** @import { Race } from "../lib/types.js" */

class Untimed extends Kind {
  isTimed = false;
  offersRematch = false;
  restartQuestion = gettext("Take back every move?");

  /** @param {Race} race */
  prompts({ ends_at }) {
    return { idle: gettext("No clock. This game is kept until %(time)s.", { time: localTime(ends_at ?? "") }) };
  }

  /** @param {Race} race */
  outcome(race) {
    const [{ best }] = race.players;
    return { ...super.outcome(race), summary: ngettext("%(count)s card, with no clock.", "%(count)s cards, with no clock.", best) };
  }
}

export const openView = racePageOpener(Untimed);
