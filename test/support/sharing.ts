import assert from "node:assert/strict";
import { substanceOf } from "./changed.js";

export const FOUR_CELLS = {
  viewports: { wide: { width: 800, height: 500 }, narrow: { width: 320, height: 400 } },
  themes: ["light", "dark"],
};

export const STYLE = `<style>:root { color-scheme: light dark } [data-theme=dark] h1 { color: gold }
  .wide { display: none } @media (min-width: 600px) { .wide { display: block } .narrow { display: none } }</style><h1>Orders</h1>`;

/** A page that shows, once, what this expression gives. */
export const readsOnce = (expression, markup = "") =>
  `${STYLE}${markup}<p id="out"></p><script type="module">out.textContent = String(${expression})</script>`;

/** Scans in both isolations, and asserts the same report and pictures. Gives the cells that shared, by route. */
export async function scanBothWays(site, args: string[] = []) {
  const withoutLoads = () => {
    const { report, pictures } = substanceOf(site);
    for (const execution of report.executions) delete execution.load;
    return { report, pictures };
  };
  await site.scan(args);
  const expected = withoutLoads();
  const scan = await site.scan([...args, "--isolation", "state"]);
  assert.deepEqual(withoutLoads(), expected);
  const loads: Record<string, { shared: number; reasons: string }> = {};
  for (const { routeId, load } of scan.report.executions) {
    const entry = (loads[routeId] ??= { shared: 0, reasons: "" });
    entry.shared += Number(load.shared);
    entry.reasons += load.reason ?? "";
  }
  return { ...scan, loads };
}

/** Each case is how many of a route's cells share a load, and a pattern for why the others do not. */
export function assertLoads(loads, cases: Record<string, readonly [number, RegExp?, ...unknown[]]>) {
  const wrong = Object.entries(cases).filter(
    ([id, [shared, reason = /./]]) => loads[id].shared !== shared || !reason.test(loads[id].reasons),
  );
  assert.deepEqual(Object.fromEntries(wrong.map(([id]) => [id, loads[id]])), {});
}
