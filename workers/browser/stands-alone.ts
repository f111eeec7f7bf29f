import { FRAME } from "../common/landmarks.js";

const NO_STATUS = `${FRAME}, a, button:enabled, option, label, summary, [role=alert], [role=button], [role=combobox], [role=menuitem]`;

/** A menu's entry, a field's hint and a shortened value end in dots too, and say nothing of the page. */
export function standsAlone(element: Element): boolean {
  const row = element.closest("li, tr, [role=row], [role=listitem]");
  const hasOtherRows = row !== null && (row.parentElement?.childElementCount ?? 0) > 1;
  const isHint =
    element.parentElement !== document.body && element.parentElement?.querySelector("input, [contenteditable]");
  return (
    !element.closest(NO_STATUS) && !hasOtherRows && !isHint && !/pointer|text/.test(getComputedStyle(element).cursor)
  );
}
