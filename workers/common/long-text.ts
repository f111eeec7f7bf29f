/** What `long-content` adds to a text. The word cannot be broken. */
export const LONG_TEXT = {
  phrase: "of the Northern and Western Territories",
  word: "Donaudampfschifffahrtsgesellschaftskapitaen",
};

/** Finds what was added, also where an app has cut it short or changed its case. */
export const LONG_TEXT_MARK = /\sof the (north|n?o?r?t?\s?(…|\.{3}))|donaudampf/i;
