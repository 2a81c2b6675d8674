// Making a race, from a form or from options, and going to it.

import { actionHandler, create } from "./api.js";

const NUMBER_FIELDS = ["seats", "time_limit_s", "countdown_s", "grace_s", "idle_s"];

/**
 * @param {object} options
 * @param {number} [botLevel]  Of a house bot to seat.
 */
export async function openRace(options, botLevel) {
  const race = await create("/races", options);
  if (botLevel) await create(`/races/${race.id}/bots`, { level: botLevel });
  location.assign(`/races/${race.id}`);
}

/**
 * The options that a race's form and a series' form share.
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
 * Handle a form that has a button for each mode. A field within `data-not-for="MODE"` is neither checked nor read for that mode.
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

/** @param {HTMLFormElement} form */
export function prepareOptions(form) {
  // A browser cannot point to a bad field that is folded away.
  form.addEventListener("invalid", ({ target }) => {
    for (const details of form.querySelectorAll("details")) details.open ||= details.contains(/** @type {Node} */ (target));
  }, true);

  // A pace only fills in the boxes of seconds, and is shown as chosen while they agree with it.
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
