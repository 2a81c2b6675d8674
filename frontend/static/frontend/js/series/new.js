// Make a series from the form, and go to it.

import { attempt, create } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { optionsIn, prepareOptions } from "../lib/new-race.js";
import { prepareTimeField } from "../lib/time-field.js";

const form = byId("new-series", HTMLFormElement);
const scheduledAt = prepareTimeField("scheduled-at");

form.addEventListener("submit", attempt(async (/** @type {SubmitEvent} */ event) => {
  const fields = new FormData(form);
  const kind = event.submitter?.getAttribute("value") === "duel"
    ? { name: "Best of three", rounds: 3, seats: 2, end_early: true }
    : { name: String(fields.get("name")).trim() || "Club night", rounds: Number(fields.get("rounds")), play: fields.has("play"), scheduled_at: scheduledAt() };
  const series = await create("/series", { ...optionsIn(fields), ...kind });
  location.assign(`/series/${series.id}`);
}));

// Enter would press the form's first button, but the fields to type in are the club night's.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  byId("open-club").click();
});
prepareOptions(form);
