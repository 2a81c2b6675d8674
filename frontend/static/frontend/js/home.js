// The home page: make a race from the form, and go to it.

import { api, attempt, ensureUser } from "./lib/api.js";
import { byId } from "./lib/dom.js";

const NUMBERS = ["seats", "time_limit_s", "countdown_s", "grace_s", "idle_s"];
const form = byId("new-race", HTMLFormElement);

form.addEventListener("submit", attempt(async (/** @type {SubmitEvent} */ event) => {
  const fields = new FormData(form);
  const solo = event.submitter?.getAttribute("value") === "solo";
  await ensureUser();
  const race = await api("POST", "/races", {
    variant: fields.get("variant"),
    seed: String(fields.get("seed")).trim() || null,
    undo: fields.get("undo"),
    public: fields.has("public"),
    ...Object.fromEntries(NUMBERS.map((name) => [name, Number(fields.get(name))])),
    ...(solo && { seats: 1, countdown_s: 0 }),
  });
  location.assign(`/races/${race.id}`);
}));

// A browser cannot point to a bad field that is folded away.
form.addEventListener("invalid", () => form.querySelector("details")?.setAttribute("open", ""), true);
