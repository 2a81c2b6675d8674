// The race page of a standard race, and of any kind that has no module of its own.

import { Kind } from "./kind.js";
import { RacePage } from "./page.js";

new RacePage(Kind).open();
