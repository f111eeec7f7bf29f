import module, { createRequire } from "node:module";
import type * as Playwright from "playwright";

/** Required on first use. An import would also scan its whole bundle for exports, which takes half as long again. */
export function playwright(): typeof Playwright {
  // From Node 22 on, later runs skip compiling it.
  (module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
  return createRequire(import.meta.url)("playwright") as typeof Playwright;
}
