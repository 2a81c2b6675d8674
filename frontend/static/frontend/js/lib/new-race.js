// Creates a race from a form or from options, and opens its page.

import { READY_ON_ARRIVAL } from "../live/readiness.js";
import { actionHandler, create } from "./api.js";

const NUMBER_FIELDS = ["seats", "time_limit_s", "countdown_s", "grace_s", "idle_s"];

/**
 * @param {object} options
 * @param {number} [botLevel]  If given, a house bot of this level takes a seat, and the race starts at once.
 */
export async function openRace(options, botLevel) {
  const race = await create("/races", options);
  if (botLevel) await create(`/races/${race.id}/bots`, { level: botLevel });
  location.assign(`/races/${race.id}${botLevel ? READY_ON_ARRIVAL : ""}`);
}

/**
 * Read the options that the forms for a race, a series, a contest and a challenge share.
 * @param {FormData} fields
 */
export function raceOptionsFrom(fields) {
  const deal = fields.get("deal");
  return {
    variant: fields.get("variant"),
    winnable: deal !== "any",
    difficulty: deal === "any" || deal === "winnable" ? null : deal,
    undo: fields.get("undo"),
    open_boards: fields.has("open_boards"),
    public: fields.has("public"),
    ...Object.fromEntries(NUMBER_FIELDS.filter((name) => fields.has(name)).map((name) => [name, Number(fields.get(name))])),
  };
}

/**
 * Handle a form that has a submit button for each mode. A field inside `data-not-for="MODE"` is neither validated nor
 * read for that mode.
 * @param {HTMLFormElement} form
 * @param {(mode: string, fields: FormData) => Promise<unknown>} act
 */
export function onSubmitByMode(form, act) {
  form.noValidate = true;
  form.onsubmit = actionHandler(async (/** @type {SubmitEvent} */ event) => {
    const mode = event.submitter?.getAttribute("value") ?? "";
    const fields = new FormData(form);
    for (const input of form.querySelectorAll("input")) {
      if (input.closest(`[data-not-for~="${mode}"]`)) fields.delete(input.name);
      else if (!input.reportValidity()) return;
    }
    await act(mode, fields);
  });
}

/**
 * Set up a form's pace buttons, and its collapsed sections of options.
 * @param {HTMLFormElement} form
 */
export function prepareOptions(form) {
  // A browser cannot show a validation error inside a closed <details>, so open it.
  form.addEventListener("invalid", ({ target }) => {
    for (const details of form.querySelectorAll("details")) details.open ||= details.contains(/** @type {Node} */ (target));
  }, true);

  // Choosing a pace only fills in the fields for seconds. A pace is checked whenever those fields match it.
  const paces = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=pace]")]);
  const secondsOf = (/** @type {HTMLElement} */ pace) => Object.entries(pace.dataset).filter(([name]) => form[name]);
  const showPace = () => {
    for (const pace of paces) pace.checked = secondsOf(pace).every(([name, seconds]) => form[name].valueAsNumber === Number(seconds));
  };
  form.addEventListener("input", ({ target }) => {
    const chosen = paces.find((pace) => pace === target);
    for (const [name, seconds] of chosen ? secondsOf(chosen) : []) form[name].value = seconds;
    showPace();
  });
  addEventListener("pageshow", showPace);
}
