// The race page of a standard race, and of any kind that has no module of its own.

import { Kind } from "./kind.js";
import { racePageOpener } from "./page.js";

export const openView = racePageOpener(Kind);
