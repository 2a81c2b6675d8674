// The form that creates a knockout or an arena, and opens its page.

import { create } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { onSubmitByMode, prepareOptions, raceOptionsFrom } from "../lib/new-race.js";
import { prepareTimeField } from "../lib/time-field.js";

const form = byId("new-tournament", HTMLFormElement);
const scheduledAt = prepareTimeField("scheduled-at");
const { format, club } = form.dataset;

onSubmitByMode(form, async (_mode, fields) => {
  const number = (/** @type {string} */ name) => Number(fields.get(name));
  const own = format === "arena"
    ? { minutes: number("minutes"), ready_s: number("ready_s"), bots: fields.has("bots") }
    : { best_of: number("best_of"), ready_s: 60 * number("ready_minutes"), ...(fields.get("season") && { season: fields.get("season"), top: number("top") }) };
  const made = await create("/tournaments", { ...raceOptionsFrom(fields), ...own, format, club: club || null, name: fields.get("name"), scheduled_at: scheduledAt() });
  location.assign(`/tournaments/${made.id}`);
});
prepareOptions(form);
