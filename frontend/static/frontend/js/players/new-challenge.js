// The form that creates a challenge and opens its page.

import { actionHandler, create, ensureUser } from "../lib/api.js";
import { raceOptionsFrom, prepareOptions } from "../lib/new-race.js";

const RATED_TERMS = { rated: true, undo: "safe", open_boards: false, public: true };

const form = document.getElementById("new-challenge");
if (form instanceof HTMLFormElement) {
  form.onsubmit = actionHandler(async () => {
    const fields = new FormData(form);
    if (fields.has("name")) await ensureUser(String(fields.get("name")));
    const { id } = await create("/challenges", { to: form.dataset.to, ...raceOptionsFrom(fields), ...(fields.has("rated") && RATED_TERMS) });
    location.assign(`/challenges/${id}`);
  });
  const hideFieldsFixedByRating = () => {
    const isRated = Boolean(form.rated?.checked);
    for (const name of ["undo", "open_boards", "public"]) form[name].closest("label").hidden = isRated;
  };
  form.addEventListener("input", hideFieldsFixedByRating);
  addEventListener("pageshow", hideFieldsFixedByRating);
  prepareOptions(form);
}
