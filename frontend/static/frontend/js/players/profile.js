// A profile's one button: to block its player, or to unblock them.

import { api, attempt } from "../lib/api.js";

const button = document.getElementById("block");
if (button instanceof HTMLButtonElement) {
  button.onclick = attempt(() => api(button.dataset.method ?? "", `/me/blocks/${button.value}`).then(() => location.reload()));
}
