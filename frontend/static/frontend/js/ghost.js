// A ghost's page. Its one button opens a race against that finished game.

import { actionHandler } from "./lib/api.js";
import { byId } from "./lib/dom.js";
import { openRace } from "./lib/new-race.js";

const { race, user } = byId("accept").dataset;
byId("accept").onclick = actionHandler(() => openRace({ ghost: { race, user } }));
