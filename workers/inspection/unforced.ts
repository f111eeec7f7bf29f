import type { Page } from "playwright";
import type { Pixels } from "./pixels.js";

/** Pictures the page with its own colours, and then forces them again. */
export async function shootUnforced(page: Page, shoot: () => Promise<Pixels>): Promise<Pixels> {
  // With no transition, in which a box would still have the colours that it had.
  const adjust = (isOn: boolean): Promise<unknown> =>
    page.evaluate((on) => {
      const key = Symbol.for("statecraft.unforced");
      const sheet = (Reflect.get(window, key) as CSSStyleSheet | undefined) ?? new CSSStyleSheet();
      Reflect.set(window, key, sheet);
      sheet.replaceSync(
        `*, ::before, ::after { transition: none !important; ${on ? "forced-color-adjust: none !important" : ""} }`,
      );
      if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
    }, isOn);
  await adjust(true);
  return shoot().finally(() => adjust(false));
}
