// A date and time field, which the visitor fills in using their own time zone.

import { byId, setText } from "./dom.js";
import { localTime } from "./format.js";
import { gettext, ngettext } from "./i18n.js";
import { serverNow } from "./server-time.js";

const DAY_MS = 86_400_000;

/** @param {Date} moment */
const toFieldValue = (moment) => new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/**
 * Validate the field, and show under it how the time was understood, because a daylight-saving change can skip the hour
 * that was typed.
 * @param {string} id
 * @param {Date} [initial]
 * @returns {() => string | null} A function that returns the field's value as an ISO timestamp, or null if it has none.
 */
export function prepareTimeField(id, initial) {
  const field = byId(id, HTMLInputElement);
  const days = Number(field.dataset.days);
  const read = () => (field.value && !Number.isNaN(Date.parse(field.value)) ? new Date(field.value).toISOString() : null);
  const check = () => {
    const moment = read();
    const msFromNow = moment ? Date.parse(moment) - serverNow() : 1;
    const problem = msFromNow <= 0 ? gettext("That time has passed.") : msFromNow > days * DAY_MS ? ngettext("Choose a time within %(count)s day.", "Choose a time within %(count)s days.", days) : "";
    field.setCustomValidity(problem);
    setText(byId(`${id}-note`), problem || (moment ? gettext("%(time)s. Others see it in their own time.", { time: localTime(moment) }) : ""));
  };
  if (initial) field.value ||= toFieldValue(initial);
  field.oninput = check;
  addEventListener("pageshow", check);
  check();
  return read;
}
