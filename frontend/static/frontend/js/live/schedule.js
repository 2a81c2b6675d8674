// Shows a lobby's start time. It changes if the host reschedules, or if the site was down at that time.

import { byId, toast } from "../lib/dom.js";
import { localTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";

/** @param {string | null} scheduledAt  The start time of a race that is still waiting. */
export function showSchedule(scheduledAt) {
  const time = document.querySelector("#schedule time");
  if (!(time instanceof HTMLTimeElement) || byId("schedule").hidden) return;
  if (!scheduledAt) {
    byId("schedule").hidden = true;
    return toast(gettext("Too few came back after the site was away, so there is no set time now. The host can start it."));
  }
  if (Date.parse(scheduledAt) === Date.parse(time.dateTime)) return;
  time.dateTime = scheduledAt;
  time.textContent = localTime(scheduledAt);
  toast(gettext("The start has moved to %(time)s.", { time: localTime(scheduledAt) }));
}
