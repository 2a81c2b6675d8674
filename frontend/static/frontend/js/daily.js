// The daily deal's page, whose buttons start a game or share its result.

import "./lib/one-tap.js";
import { share } from "./lib/sharing.js";

const result = document.getElementById("share");
result?.addEventListener("click", () => share(result.dataset.text ?? ""));
