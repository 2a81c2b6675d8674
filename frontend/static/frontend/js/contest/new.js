// The form that creates a contest and opens its page.

import { actionHandler, create } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { raceOptionsFrom, prepareOptions } from "../lib/new-race.js";
import { serverNow } from "../lib/server-time.js";
import { prepareTimeField } from "../lib/time-field.js";

const DEFAULT_CLOSING_HOUR = 21;

// The default deadline is next Sunday evening. On a Sunday it is a week away, because that evening may have passed.
const sunday = new Date(serverNow());
sunday.setDate(sunday.getDate() + 7 - sunday.getDay());
sunday.setHours(DEFAULT_CLOSING_HOUR, 0, 0, 0);

const form = byId("new-contest", HTMLFormElement);
const closesAt = prepareTimeField("closes-at", sunday);

form.onsubmit = actionHandler(async () => {
  const fields = new FormData(form);
  const { id } = await create("/contests", { ...raceOptionsFrom(fields), closes_at: closesAt(), name: fields.get("name"), play: fields.has("play") });
  location.assign(`/contests/${id}`);
});
prepareOptions(form);
