import type { Gate } from "../gate.js";

const QUICK_LOOK_MS = 400;

export const readySelector: Gate = {
  order: 50,
  hurries: true,
  appliesTo: ({ visit }) => Boolean(visit.ready),
  async pass({ session: { page, runtime }, visit: { ready = "" } }) {
    // The page looks first, since Playwright injects a large script to do so and then looks at ever longer intervals.
    if (await runtime.call("awaitCssSelector", ready, QUICK_LOOK_MS)) return;
    await page.locator(ready).filter({ visible: true }).first().waitFor({ timeout: 0 });
  },
  waitingFor: ({ visit }) => `the ready selector "${visit.ready}" to be visible`,
};
