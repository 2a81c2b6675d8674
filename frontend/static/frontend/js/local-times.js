// The server writes times in UTC. This puts them in the visitor's own zone.

import { localTime } from "./lib/format.js";

for (const time of document.querySelectorAll("time")) time.textContent = localTime(time.dateTime);
