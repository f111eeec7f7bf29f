// The report's one script. It is the same in every report, and reads its data from the markup.
import { restoreScroll, startAddress } from "./address.js";
import { filterBy, startFilters } from "./filters.js";
import { followHash, startInspector } from "./inspector.js";
import { startKeys } from "./keys.js";
import { startPictures } from "./pictures.js";

function followAddress(): void {
  filterBy(location.search);
  restoreScroll();
  followHash();
}

document.body.classList.add("scripted");
startAddress();
startFilters();
startPictures();
startInspector();
startKeys();
window.addEventListener("popstate", followAddress);
followAddress();
