// The daily deal's page has one button: to play, or afterwards to share.

import { actionHandler, create } from "./lib/api.js";
import { share } from "./lib/sharing.js";

document.getElementById("play")?.addEventListener("click", actionHandler(async () => {
  const race = await create("/daily");
  location.assign(`/races/${race.id}`);
}));

const result = document.getElementById("share");
result?.addEventListener("click", () => share(result.dataset.text ?? ""));
