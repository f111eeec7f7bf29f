import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { casesProject } from "../support/project.js";
import { shop } from "../support/shop.js";

const row = (...cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
const table = (
  added,
  amount,
) => `<style>body { font: 15px/1.43 sans-serif } table { width: 100%; table-layout: fixed; border-collapse: collapse }
  td { padding: 0.65rem; border-bottom: 1px solid #ccd }</style><table>${row(101, "Oslo", "Paid", "$120")}${added}
  ${row(102, "Lima", "Open", "$860")}${row(103, "Kyiv", "Late", "$340")}${row(104, "Doha", "Paid", amount)}</table>`;
const header = (color) =>
  `<header><b>Acme</b><i style="float: right; width: 30px; height: 30px; background: ${color}"></i></header>`;
const panel = (color, hint) => `<div style="padding: 20px; background: ${color}"><h2>Profile</h2><p>${hint}</p></div>`;

test("accepting one change never accepts another", async (t) => {
  const pages = { "/table": table("", "$990"), "/panel": panel("#eef", "Your name") };
  for (const id of ["a", "b", "c"]) pages[`/${id}`] = `${header("blue")}<p>Page ${id}</p>`;
  const site = casesProject(
    t,
    (await serve(t, pages)).url,
    { table: {}, panel: {}, a: {}, b: {}, c: {} },
    {
      viewports: { sharp: { width: 400, height: 300, deviceScaleFactor: 2 } },
    },
  );
  await site.scan();
  await site.run(["approve"]);
  Object.assign(pages, {
    "/table": table(row(109, "Bern", "Open", "$15"), "$999"),
    "/panel": panel("#fee", "Your alias"),
  });
  for (const [id, color] of Object.entries({ a: "green", b: "green", c: "white" }))
    pages[`/${id}`] = `${header(color)}<p>Page ${id}</p>`;
  const causes = (await site.scan()).report.causes!;
  assert.equal(causes.length, 6, causes.map(({ title }) => title).join("\n"));
  const wanted = [/Bern.* is new/, /#008000/, /Your alias/].map((words) =>
    causes.find(({ title }) => words.test(title))!,
  );
  assert.equal(wanted[1]!.cells.length, 2);
  await site.run(["approve", ...wanted.flatMap(({ id }) => ["--cause", id])]);
  const left = (await site.scan()).report.causes!;
  assert.deepEqual(
    left.map(({ cells }) => cells.join().split("/")[0]),
    ["table", "panel", "c"],
  );
  assert.match(left[0]!.title, /"\$990" became "\$999"/);
});

test("either of two changes is accepted alone, and the picture passes once the other is taken out", async (t) => {
  const pairs = [
    ["plain", "insert", "remove"],
    ["plain", "margin", "brand"],
    ["sidebar", "tall", "insert"],
    ["sidebar", "price", "remove"],
    ["columns", "link", "insert"],
    ["columns", "button", "tall"],
  ];
  const ids = pairs.map((pair) => pair.join("-"));
  const pages = {};
  const site = casesProject(
    t,
    (await serve(t, pages)).url,
    Object.fromEntries(ids.map((id, index) => [id, { fullPage: index % 2 === 1 }])),
    {
      viewports: { wide: { width: 700, height: 520 } },
    },
  );
  async function scanWith(count: number) {
    for (const [layout, ...edits] of pairs)
      pages[`/${[layout, ...edits].join("-")}`] = shop(layout!, edits.slice(0, count), 12);
    const { causes = [] } = (await site.scan()).report;
    return ids.map((id) =>
      causes.filter(({ cells }) => cells.some((cell) => cell.startsWith(`${id}/`))).map((cause) => cause.id),
    );
  }
  await scanWith(0);
  await site.run(["approve"]);
  const [first, both] = [await scanWith(1), await scanWith(2)];
  assert.deepEqual(
    both.map(({ length }) => length),
    Array(ids.length).fill(2),
  );
  for (const [index, id] of ids.entries()) await site.run(["approve", "--route", id, "--cause", first[index]![0]!]);
  assert.deepEqual(
    await scanWith(2),
    both.map((causes, index) => causes.filter((id) => id !== first[index]![0])),
  );
  assert.deepEqual((await scanWith(1)).flat(), []);
});
