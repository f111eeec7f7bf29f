// The report's one script. It is the same in every report, and reads its data from the markup.
import { currentPlace, startAddress } from "./address.js";
import { filterBy, startFilters } from "./filters.js";
import { followHash, startInspector } from "./inspector.js";
import { startKeys } from "./keys.js";
import { one } from "./page.js";
import { startPictures } from "./pictures.js";
import { startReview } from "./review/review.js";
import { restoreScroll } from "./scroll.js";
import { connectToSource, isWhole } from "./source.js";

document.body.classList.add("scripted");
connectToSource(document);
if (!isWhole) one("#cut-short").hidden = false;
startFilters();
startPictures();
startInspector();
startKeys();
startReview();
startAddress(() => {
  filterBy(location.search);
  restoreScroll(currentPlace().scroll);
  followHash();
});
