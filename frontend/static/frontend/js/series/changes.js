// Shows a series' name, and the form in which its host changes the name or the start time.

import { api, actionHandler } from "../lib/api.js";
import { byId, setText, setVisibility, toast } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { prepareTimeField } from "../lib/time-field.js";

/** @import { Race, Series, User } from "../lib/types.js" */

const name = byId("new-name", HTMLInputElement);

/**
 * Return the title of a series that has none, as `Series.title` does on the server.
 * @param {Series} series
 */
const defaultTitle = ({ seats, rounds }) => (seats > 2 ? gettext("Club night") : rounds === 3 ? gettext("Best of three") : gettext("A series"));

/**
 * @param {Series} series
 * @param {Race | null} round
 * @param {User | null} me
 */
export function showTitle(series, round, me) {
  setText(byId("title"), series.name || defaultTitle(series));
  // The page has no element for the start time if the series had none when it loaded, so reload.
  if (round?.status === "waiting" && round.scheduled_at && !document.getElementById("schedule")) location.reload();
  setVisibility({
    changes: series.host === me?.id && !series.night,
    "new-time": series.status === "running" && series.schedule.length === 1 && round?.status === "waiting",
  });
}

/**
 * @param {() => Series} current
 * @param {(series: Series) => void} onSaved
 */
export function setUpChangeForm(current, onSaved) {
  const [time, readTime] = [byId("new-start", HTMLInputElement), prepareTimeField("new-start")];
  name.value = current().name;
  byId("change-form").onsubmit = actionHandler(async () => {
    const scheduled_at = byId("new-time").hidden ? null : readTime();
    onSaved(await api("PATCH", `/series/${current().id}`, { name: name.value, ...(scheduled_at && { scheduled_at }) }));
    time.value = "";
    time.dispatchEvent(new Event("input"));
    toast(scheduled_at ? gettext("Saved. The players are told the new time.") : gettext("Saved."));
  });
}
