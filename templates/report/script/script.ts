// The report's one script. It is the same in every report, and reads its data from the markup.
import { startFilters } from "./filters.js";
import { startInspector } from "./inspector.js";
import { startKeys } from "./keys.js";

document.body.classList.add("scripted");
startFilters();
startInspector();
startKeys();
