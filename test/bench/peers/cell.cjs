// What a team would write for a peer: force the state, set the theme, and wait as Statecraft does.
const fs = require("node:fs");

exports.job = JSON.parse(fs.readFileSync(process.env.BENCH_JOB, "utf8"));

exports.prepare = async (page, { theme, mocks = [] }) => {
  await page.addInitScript((id) => {
    const apply = () => document.documentElement?.setAttribute("data-theme", id);
    new MutationObserver(apply).observe(document, { childList: true });
    apply();
  }, theme);
  for (const { url, pending, abort, status, json, file } of mocks) {
    await page.route(`**${url}`, (route) =>
      pending ? undefined : abort ? route.abort() : route.fulfill({ status, json, path: file }),
    );
  }
};

exports.awaitFonts = (page) => page.evaluate(() => document.fonts.ready.then(() => {}));
