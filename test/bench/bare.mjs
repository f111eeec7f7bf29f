// Playwright's library and nothing else: `count` blank pages in new contexts, two at a time, each with a picture.
import { chromium } from "playwright";

const [executablePath, count] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
let started = 0;

async function work() {
  while (started < Number(count)) {
    const context = await browser.newContext({
      viewport: started++ % 4 < 2 ? { width: 390, height: 844 } : { width: 1440, height: 1000 },
    });
    const page = await context.newPage();
    await page.goto(process.env.BENCH_URL);
    await (await context.newCDPSession(page)).send("Page.captureScreenshot", { optimizeForSpeed: true });
    await context.close();
    console.error("[1/");
  }
}

await Promise.all([work(), work()]);
await browser.close();
