// The form for reporting a player.

import { actionHandler, create } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const form = byId("report", HTMLFormElement);
form.onsubmit = actionHandler(async () => {
  await create("/reports", Object.fromEntries(new FormData(form)));
  form.hidden = true;
  setText(byId("sent"), gettext("Thank you. Your report is with the moderators."));
});
