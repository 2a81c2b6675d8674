// The home page: make a race from the form, and go to it.

import { attempt } from "./lib/api.js";
import { byId } from "./lib/dom.js";
import { openRace, optionsIn, unfoldWhenInvalid } from "./lib/new-race.js";

const form = byId("new-race", HTMLFormElement);

form.addEventListener("submit", attempt(async (/** @type {SubmitEvent} */ event) => {
  const fields = new FormData(form);
  const mode = event.submitter?.getAttribute("value");
  const seed = String(fields.get("seed")).trim();
  const options = {
    ...optionsIn(fields),
    ...(seed && { seed, winnable: false, difficulty: null }),
    ...(mode === "solo" && { seats: 1, countdown_s: 0 }),
    ...(mode === "bot" && { seats: 2 }),
  };
  await openRace(options, mode === "bot" ? Number(fields.get("level")) : undefined);
}));
unfoldWhenInvalid(form);
