// A season's table on a projector.

import { fitTable } from "./fit-table.js";
import "./live-page.js";

fitTable();
addEventListener("refreshed", fitTable);
