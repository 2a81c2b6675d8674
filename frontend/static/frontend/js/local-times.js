// Converts the page's times, which the server writes in UTC, to the visitor's time zone.

import { localTime } from "./lib/format.js";

for (const time of document.querySelectorAll("time")) time.textContent = localTime(time.dateTime);
