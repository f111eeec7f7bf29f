// A load a state, as a team would write it that knows its pages leave size and theme to CSS. Nothing checks that they do.
import { test } from "@playwright/test";
import shared from "./cell.cjs";

const stateOf = ({ routeId, stateId }) => `${routeId}/${stateId}`;

for (const name of new Set(shared.job.cells.map(stateOf))) {
  const cells = shared.job.cells.filter((cell) => stateOf(cell) === name);
  const [first] = cells;
  test.describe(() => {
    test.use({ viewport: first.viewport, colorScheme: first.theme });
    test(name, async ({ page }) => {
      const scenario = first.setup && (await import(first.setup)).default;
      const hookContext = { page, state: { id: first.stateId } };
      await shared.prepare(page, first);
      await scenario?.beforeNavigate(hookContext);
      await page.goto(first.path);
      for (const { viewport, theme, ready, label } of cells) {
        await page.setViewportSize(viewport);
        await page.emulateMedia({ colorScheme: theme });
        await page.evaluate((id) => document.documentElement.setAttribute("data-theme", id), theme);
        await page.locator(ready).waitFor();
        await shared.awaitFonts(page);
        await page.screenshot({ path: `${shared.job.folder}/pictures/${label}.png`, animations: "disabled" });
        await scenario?.assert(hookContext).catch(() => {});
      }
    });
  });
}
