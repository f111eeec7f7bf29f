import assert from "node:assert/strict";
import { test } from "node:test";
import { Siblings } from "../../src/pipeline/normalize/siblings.js";
import { execution } from "../support/scans.js";

/** The findings of each cell, given by its name and its fingerprint. */
function compare(cells, siblings = new Siblings()) {
  return Object.entries<any>(cells).map(([name, fingerprint]) => {
    const traits = { isDark: name.endsWith("dark"), fingerprint, changedNothing: false, levels: {} };
    return siblings
      .compare({ execution: execution(name), traits })
      .map(({ check }) => check)
      .join();
  });
}

test("a state is compared with the others of its route, viewport and theme alone", () => {
  const found = compare({
    "a/success wide light": { picture: "1", content: "x" },
    "a/success small light": { picture: "2" },
    "a/empty wide light": { picture: "3", content: "x" },
    "a/empty small light": { picture: "1" },
    "a/error small light": { picture: "2" },
    "a/blank small light": undefined,
    "b/success wide light": { picture: "1", content: "x" },
  });
  assert.deepEqual(found, ["", "", "same-as-sibling", "", "same-as-sibling", "", ""]);
});

test("a dark theme that is light everywhere gets one piece of advice", () => {
  const siblings = new Siblings();
  const ignored = {
    "a/success small light": { picture: "1", lightTone: "white" },
    "a/success small dark": { picture: "2", lightTone: "white", themeHint: 'class: "dark"' },
  };
  const reported = [execution("a", { findings: [{ check: "theme-ignored" }] })];
  assert.deepEqual(compare(ignored, siblings), ["", "theme-ignored"]);
  assert.match(siblings.advice(reported).join(), /id: "dark", class: "dark"/);
  assert.deepEqual(siblings.advice([]), []);
  compare(
    { "b/success small light": { picture: "3", lightTone: "white" }, "b/success small dark": { picture: "4" } },
    siblings,
  );
  assert.deepEqual(siblings.advice(reported), []);
});
