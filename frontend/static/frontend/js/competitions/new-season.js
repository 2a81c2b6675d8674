// The form that plans a season, and goes back to its club.

import { create } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { onSubmitByMode, prepareOptions, raceOptionsFrom } from "../lib/new-race.js";

const NUMBER_FIELDS = ["nights", "every_weeks", "rounds", "best_of", "final_size", "final_best_of", "break_s"];

const form = byId("new-season", HTMLFormElement);

onSubmitByMode(form, async (_mode, fields) => {
  const numbers = NUMBER_FIELDS.map((name) => [name, Number(fields.get(name)) || null]);
  const season = { ...raceOptionsFrom(fields), ...Object.fromEntries(numbers), name: fields.get("name"), first_at: fields.get("first_at") };
  await create(`/clubs/${form.dataset.club}/seasons`, season);
  location.assign(`/clubs/${form.dataset.club}`);
});
prepareOptions(form);
