/** One action. Its selector is Playwright's, and of several matches it takes the first that a user could reach. */
export interface StatecraftStep {
  /** What to click. */
  click?: string | undefined;
  /** The field whose text becomes `value`. */
  fill?: string | undefined;
  /** The `<select>` in which to choose `value`, by label or by value. */
  select?: string | undefined;
  /** The checkbox or radio button to tick. `value: false` clears it. */
  check?: string | undefined;
  /** A key, such as "Escape" or "Control+K". With a key as `value`, this is the element to press it in. */
  press?: string | undefined;
  /** What to put the pointer on. */
  hover?: string | undefined;
  /** What to give the focus. */
  focus?: string | undefined;
  /** What to scroll into view. */
  scroll?: string | undefined;
  /** What must become visible. */
  waitFor?: string | undefined;
  value?: string | readonly string[] | boolean | undefined;
}
