// A profile's one button: to block its player, or to unblock them.

import { api, actionHandler } from "../lib/api.js";

const button = document.getElementById("block");
if (button instanceof HTMLButtonElement) {
  button.onclick = actionHandler(() => api(button.dataset.method ?? "", `/me/blocks/${button.value}`).then(() => location.reload()));
}
