// Signals a race's key moments, such as a change of lead or the last seconds, by sound, a flash and a screen-reader
// announcement.

import { announce, byId, toast } from "../lib/dom.js";
import { countCards, STATUS_LABELS } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { displayName } from "../lib/names.js";
import { sound } from "../lib/sound.js";

/** @import { ShownPlayer } from "../live/race-state.js" */

const MILESTONE_CARDS = 13;
const MIN_LEAD_ALERT_GAP_MS = 8000; // in a close race the lead changes too often to announce every time
const LAST_SECONDS = 10;
const IDLE_WARNING_S = 20;

export class RaceAlerts {
  /** @type {Map<string, string>} */ #announcedStages = new Map();
  #ahead = 0;
  #leadAnnouncedAt = -Infinity;
  #second = NaN;

  /**
   * @param {ShownPlayer[]} players
   * @param {string | undefined} myId
   */
  follow(players, myId) {
    const me = players.find(({ user }) => user.id === myId);
    const [rival] = players.filter((player) => player !== me).sort((a, b) => b.best - a.best);
    if (!me || !rival) return;

    const stage = STATUS_LABELS[rival.status] ?? String(Math.floor(rival.best / MILESTONE_CARDS));
    if (stage !== (this.#announcedStages.get(rival.user.id) ?? "0")) {
      this.#announcedStages.set(rival.user.id, stage);
      const cards = [countCards(rival.best), ...(rival.status === "playing" ? [] : [stage])].join(", ");
      announce(gettext("%(name)s: %(progress)s.", { name: displayName(rival.user), progress: cards }));
    }

    const ahead = Math.sign(me.best - rival.best);
    byId("table").dataset.lead = ["behind", "level", "ahead"][ahead + 1];
    if (!ahead || ahead === this.#ahead) return;
    const hasChangedHands = this.#ahead !== 0;
    this.#ahead = ahead;
    if (!hasChangedHands || performance.now() - this.#leadAnnouncedAt < MIN_LEAD_ALERT_GAP_MS) return;
    this.#leadAnnouncedAt = performance.now();
    sound(ahead > 0 ? "ahead" : "behind");
    announce(ahead > 0 ? gettext("You take the lead.") : gettext("%(name)s takes the lead.", { name: displayName(rival.user) }));
  }

  /** Turn off the alarm for the last seconds, for instance while the time left is unknown. */
  stopAlarm() {
    document.body.classList.remove("closing");
  }

  /**
   * @param {number} elapsed  In ms; below zero in the countdown.
   * @param {number} left
   * @param {boolean} moveWouldHelp  Whether a move by this player would postpone the end.
   */
  tick(elapsed, left, moveWouldHelp) {
    const isClosing = left > 0 && left <= LAST_SECONDS * 1000;
    document.body.classList.toggle("closing", isClosing);
    const second = Math.ceil((elapsed < 0 ? -elapsed : left) / 1000);
    if (second === this.#second) return;
    this.#second = second;
    if (elapsed < 0 ? second <= 3 : isClosing) sound("tick");
    if (elapsed >= 0 && (second === 60 || second === LAST_SECONDS)) announce(ngettext("%(count)s second left.", "%(count)s seconds left.", second));
    if (moveWouldHelp && second === IDLE_WARNING_S) {
      sound("behind");
      toast(ngettext("Make a move within %(count)s second, or the race ends.", "Make a move within %(count)s seconds, or the race ends.", second));
    }
  }
}
