// In a stock Firefox, Playwright fills a field by setting its value, which React takes for its own doing and ignores.
// The browser's own editing command gives the events that typing does.
type InsertText = (text: string) => unknown;

export function typeAsUserDoes(): void {
  let playwrights: InsertText | undefined;
  const own: InsertText = (text) =>
    !document.activeElement?.matches("iframe, frame") && document.execCommand("insertText", false, text)
      ? undefined
      : playwrights?.(text);
  Object.defineProperty(window, "__pw_bidiInsertText", {
    get: () => own,
    set(given: InsertText) {
      playwrights = given;
    },
  });
}
