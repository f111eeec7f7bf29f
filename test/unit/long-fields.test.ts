import assert from "node:assert/strict";
import { test } from "node:test";
import { withoutIds } from "../../src/pipeline/discover/data/long-fields.js";
import { marked } from "../../workers/mocks/changes/lengthen.js";
import { observed } from "../support/probes.js";
import { fc } from "../support/properties.js";

const TASK = { otsikko: "Paint the hall", tiimi: "Team Red" };
const growing = (answers) => observed(answers, Object.values(TASK)).calls[0].textPaths;

test("a value that stands elsewhere as an id or as a key does not grow, whatever its field is called", () => {
  assert.deepEqual(growing({ "GET /a": [TASK] }), [".otsikko", ".tiimi"]);
  assert.deepEqual(growing({ "GET /a": [TASK], "GET /b": [{ id: "Team Red" }, { id: "Team Blue" }] }), [".otsikko"]);
  assert.deepEqual(growing({ "GET /a": [{ ...TASK, key: TASK.otsikko }] }), [".otsikko", ".tiimi"], "its own id");
  const table = { "GET /a": [{ name: "price" }, { name: "weight" }], "GET /b": [{ price: 1, weight: 2 }] };
  assert.deepEqual(observed(table, ["price", "weight"]).calls[0].textPaths, []);
});

/** The fields that grow on a page which `render` makes of this record, and how many visits that took. */
async function sift(record, render: (record: any, visit: number) => string[], links: string[] = []) {
  let visits = 0;
  function visit(answer): any {
    const output = { links: links.map((url) => ({ url })) };
    try {
      return {
        output: observed({ "GET /a": answer }, render(answer, visits++), output),
        diagnostics: { pageErrors: [] },
      };
    } catch (error) {
      return { output: observed({}, Object.values(answer)), diagnostics: { pageErrors: [error] } };
    }
  }
  const probed = visit(record);
  const calls = probed.output.calls.map((call) => ({ ...call, role: "data" }));
  const [call] = await withoutIds(calls, probed, async ([tried]) => visit(marked(record, tried!.textPaths)));
  return { paths: call!.textPaths, trials: visits - 1 };
}

test("a value that the page's code looks something up by does not grow", async () => {
  const leads = { "Team Red": { name: "Ada" } };
  const showing = (more) => (task, visit) => [task.otsikko, task.tiimi, ...more(leads[task.tiimi], visit)];
  assert.deepEqual(
    await sift(
      TASK,
      showing(() => []),
    ),
    { paths: [".otsikko", ".tiimi"], trials: 1 },
  );
  for (const more of [
    (lead) => (lead ? [lead.name] : []),
    (lead) => (lead ? [] : ["Tuntematon"]),
    (lead) => lead.name.slice(3),
  ])
    assert.deepEqual((await sift(TASK, showing(more))).paths, [".otsikko"]);
  const withRandomTip = showing((_, visit) => [`Tip ${"abcdefgh"[visit]}`]);
  assert.deepEqual((await sift(TASK, withRandomTip)).paths, [".otsikko", ".tiimi"]);
});

test("a value in a link's address grows only if no other text can", async () => {
  const links = ["http://h/teams/Team%20Red"];
  assert.deepEqual((await sift(TASK, Object.values, links)).paths, [".otsikko"]);
  assert.deepEqual((await sift({ tiimi: TASK.tiimi }, Object.values, links)).paths, [".tiimi"]);
});

test("no id ever grows, and with few ids all other fields do", async () => {
  const names = "abcdefghijkl".split("");
  const record = Object.fromEntries(names.map((name) => [name, `Text of ${name}`]));
  await fc.assert(
    fc.asyncProperty(fc.subarray(names), async (ids) => {
      const found = (shown) => ids.filter((id) => shown[id] === record[id]).map((id) => `Found ${id}`);
      const { paths, trials } = await sift(record, (shown) => [...Object.values<string>(shown), ...found(shown)]);
      const others = names.filter((name) => !ids.includes(name)).map((name) => `.${name}`);
      assert.ok(paths.every((path) => others.includes(path)) && trials <= 13);
      if (ids.length < 2) assert.deepEqual(paths, others);
    }),
    { numRuns: 20 },
  );
});

test("a field whose value the screen has from another field does not count as grown", async () => {
  const record = { slug: "paint-hall", otsikko: "Paint the hall", kopio: "Paint the hall" };
  assert.deepEqual((await sift(record, () => ["Paint the hall"])).paths, []);
});

test("a name that is also an id grows if there is no other text, and the page only shows it", async () => {
  const record = { name: "Team Red", members: { "Team Red": 3 } };
  assert.deepEqual((await sift(record, ({ name }) => [name])).paths, [".name"]);
  assert.deepEqual((await sift(record, ({ name, members }) => [name, members[name] ? "Some" : "None"])).paths, []);
});
