// The start time in a lobby. It moves if the host reschedules, or if the site was away when it came.

import { toast } from "../lib/dom.js";
import { localTime } from "../lib/format.js";

/** @param {string | null} scheduledAt */
export function showSchedule(scheduledAt) {
  const time = document.querySelector("#schedule time");
  if (!(time instanceof HTMLTimeElement) || !scheduledAt || Date.parse(scheduledAt) === Date.parse(time.dateTime)) return;
  time.dateTime = scheduledAt;
  time.textContent = localTime(scheduledAt);
  toast(`The start has moved to ${time.textContent}.`);
}
