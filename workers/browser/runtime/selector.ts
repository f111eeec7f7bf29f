import { sleep } from "./native.js";

const POLL_MS = 10;

/** As Playwright judges it, or more strictly. */
function isVisible(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

/** False if the selector is not plain CSS, or matches nothing visible in time. Playwright then has the last word. */
export async function awaitCssSelector(selector: string, patience: number): Promise<boolean> {
  if (!CSS.supports(`selector(${selector})`)) return false;
  for (let waited = 0; waited < patience; waited += POLL_MS) {
    if ([...document.querySelectorAll(selector)].some(isVisible)) return true;
    await sleep(POLL_MS);
  }
  return false;
}
