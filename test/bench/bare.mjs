// The least that a new context a cell allows: Playwright's library in one process, with no checks, diagnostics or report.
import fs from "node:fs";
import { createRequire } from "node:module";

const { chromium } = createRequire(import.meta.url)("playwright");
const { baseURL, executablePath, args, folder, cells } = JSON.parse(fs.readFileSync(process.env.BENCH_JOB, "utf8"));
const browser = await chromium.launch({ executablePath, args });
const queue = cells.slice(0, Number(process.env.BENCH_CELLS ?? cells.length));
fs.mkdirSync(`${folder}/pictures`, { recursive: true });

async function answer(cdp, { requestId, request }, { pending, abort, status = 200, json = null, file } = {}) {
  if (pending || request.url.includes("_rsc=")) return;
  if (abort) return cdp.send("Fetch.failRequest", { requestId, errorReason: "Failed" });
  const body = Buffer.from(file ? fs.readFileSync(file) : JSON.stringify(json)).toString("base64");
  return cdp.send("Fetch.fulfillRequest", { requestId, responseCode: status, body });
}

async function capture({ viewport, theme, mocks = [], path, ready, label }) {
  const context = await browser.newContext({ viewport, colorScheme: theme, reducedMotion: "reduce" });
  const page = await context.newPage();
  const cdp = await context.newCDPSession(page);
  if (!process.env.BENCH_BLANK) {
    cdp.on("Fetch.requestPaused", (event) => void answer(cdp, event, mocks[0]).catch(() => {}));
    await cdp.send("Fetch.enable", {
      patterns: ["*_rsc=*", ...mocks.map(({ url }) => `*${url}`)].map((urlPattern) => ({ urlPattern })),
    });
    await page.addInitScript(
      `new MutationObserver(() => (document.documentElement.dataset.theme = "${theme}")).observe(document, { childList: true })`,
    );
    await page.goto(baseURL + path);
    const expression = `(async () => { while (!document.querySelector('${ready}')) await new Promise((go) => setTimeout(go, 10)); document.body.offsetTop; await document.fonts.ready; })()`;
    await cdp.send("Runtime.evaluate", { expression, awaitPromise: true });
  } else await page.goto(`${baseURL}/blank`);
  const { data } = await cdp.send("Page.captureScreenshot", { optimizeForSpeed: true });
  fs.writeFileSync(`${folder}/pictures/${label}.png`, data, "base64");
  await context.close();
  console.error("[1/");
}

await Promise.all(
  Array.from({ length: Number(process.env.BENCH_WORKERS) }, async () => {
    while (queue.length > 0) await capture(queue.shift());
  }),
);
await browser.close();
