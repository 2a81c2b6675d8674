// The start time in a lobby. It moves if the host reschedules, or if the site was away when it came.

import { byId, toast } from "../lib/dom.js";
import { localTime } from "../lib/format.js";

/** @param {string | null} scheduledAt  Of a race that is waiting. */
export function showSchedule(scheduledAt) {
  const time = document.querySelector("#schedule time");
  if (!(time instanceof HTMLTimeElement) || byId("schedule").hidden) return;
  if (!scheduledAt) {
    byId("schedule").hidden = true;
    return toast("Too few came back after the site was away, so there is no set time now. The host can start it.");
  }
  if (Date.parse(scheduledAt) === Date.parse(time.dateTime)) return;
  time.dateTime = scheduledAt;
  time.textContent = localTime(scheduledAt);
  toast(`The start has moved to ${time.textContent}.`);
}
