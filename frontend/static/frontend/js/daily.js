// The daily deal's page has one button: to play, or afterwards to share.

import { api, attempt, ensureUser, patiently } from "./lib/api.js";
import { share } from "./lib/sharing.js";

document.getElementById("play")?.addEventListener("click", attempt(async () => {
  await ensureUser();
  const race = await patiently(() => api("POST", "/daily"));
  location.assign(`/races/${race.id}`);
}));

const result = document.getElementById("share");
result?.addEventListener("click", () => share(result.dataset.text ?? ""));
