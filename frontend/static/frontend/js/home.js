// The home page: make a race from the form, and go to it.

import { api, attempt, ensureUser, patiently } from "./lib/api.js";
import { byId } from "./lib/dom.js";

const NUMBERS = ["seats", "time_limit_s", "countdown_s", "grace_s", "idle_s"];
const form = byId("new-race", HTMLFormElement);

form.addEventListener("submit", attempt(async (/** @type {SubmitEvent} */ event) => {
  const fields = new FormData(form);
  const mode = event.submitter?.getAttribute("value");
  const seed = String(fields.get("seed")).trim() || null;
  const deal = seed ? "any" : fields.get("deal");
  await ensureUser();
  const race = await patiently(() => api("POST", "/races", {
    variant: fields.get("variant"),
    seed,
    winnable: deal !== "any",
    difficulty: deal === "any" || deal === "winnable" ? null : deal,
    undo: fields.get("undo"),
    open_boards: fields.has("open_boards"),
    public: fields.has("public"),
    ...Object.fromEntries(NUMBERS.map((name) => [name, Number(fields.get(name))])),
    ...(mode === "solo" && { seats: 1, countdown_s: 0 }),
    ...(mode === "bot" && { seats: 2 }),
  }));
  if (mode === "bot") await api("POST", `/races/${race.id}/bots`, { level: Number(fields.get("level")) });
  location.assign(`/races/${race.id}`);
}));

// A browser cannot point to a bad field that is folded away.
form.addEventListener("invalid", () => form.querySelector("details")?.setAttribute("open", ""), true);
