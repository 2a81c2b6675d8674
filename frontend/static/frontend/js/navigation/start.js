// Opens the view that this document was loaded with. Its module is the script tag `#view-script`.

import { byId } from "../lib/dom.js";
import { openFirstView } from "./views.js";

openFirstView(await import(byId("view-script", HTMLScriptElement).src));
