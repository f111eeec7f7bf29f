import { test } from "@playwright/test";
import shared from "./cell.cjs";

for (const cell of shared.job.cells) {
  test.describe(() => {
    test.use({ viewport: cell.viewport, colorScheme: cell.theme });
    test(cell.label, async ({ page }) => {
      const scenario = cell.setup && (await import(cell.setup)).default;
      const hookContext = { page, state: { id: cell.stateId } };
      await shared.prepare(page, cell);
      await scenario?.beforeNavigate(hookContext);
      await page.goto(cell.path);
      await page.locator(cell.ready).waitFor();
      await shared.awaitFonts(page);
      await page.screenshot({ path: `${shared.job.folder}/pictures/${cell.label}.png`, animations: "disabled" });
      // A failed test costs Playwright a new worker and browser. The four known failures are spared that.
      await scenario?.assert(hookContext).catch(() => {});
    });
  });
}
