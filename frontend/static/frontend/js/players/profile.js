// The button on a profile that blocks or unblocks its player.

import { api, actionHandler } from "../lib/api.js";

const button = document.getElementById("block");
if (button instanceof HTMLButtonElement) {
  button.onclick = actionHandler(() => api(button.dataset.method ?? "", `/me/blocks/${button.value}`).then(() => location.reload()));
}
