import assert from "node:assert/strict";
import { test } from "node:test";
import { whyNotShown } from "../../workers/common/proof.js";

/** A text that starts with "below:" lies outside the viewport. */
const screen = (texts, more = {}) => ({
  texts: texts.map((text) => ({
    text: text.replace(/^below:/, ""),
    isInView: !text.startsWith("below:"),
    isInFrame: false,
    spot: "p",
  })),
  isBusy: false,
  asksForPassword: false,
  ...more,
});
const realPage = (texts) => ({ ...screen(texts), dataTexts: ["Lamp", "Desk"], listTexts: ["Lamp", "Desk"], look: "" });
const why = (state, texts, more = {}, real = realPage(["Orders", "5 min ago", "Lamp", "Desk"])) =>
  whyNotShown(state, real, { longTexts: [], dialogs: [], isFullPage: false, ...screen(texts, more) }) ?? "shown";

test("a derived state is shown only by the change that it made", () => {
  const same = ["Orders", "6 min ago", "Lamp", "Desk"];
  assert.deepEqual(
    [why("loading", ["Orders"]), why("loading", same, { isBusy: true }), why("empty", ["Orders"])],
    Array(3).fill("shown"),
  );
  assert.match(why("loading", same), /real data is still there/);
  assert.match(why("empty", same), /items are still there/);
  assert.match(why("empty", ["Orders"], { isBusy: true }), /still says that it loads/);
  assert.match(why("long-content", same), /none of the long text/);
  assert.match(why("long-content", same, { longTexts: screen(["below:x"]).texts }), /outside/);
  assert.match(why("empty", ["Orders"], {}, realPage(["Orders", "below:Lamp"])), /outside the picture/);
});

test("a failure has to be told in words", () => {
  assert.deepEqual(
    [why("error", ["Orders", "It failed"]), why("error", ["Orders"], { dialogs: ["Oh"] })],
    ["shown", "shown"],
  );
  for (const texts of [
    ["Orders", "6 min ago"],
    ["Orders", "Loading…"],
    ["Orders", "below:It failed"],
  ])
    assert.match(why("error", texts), /no text tells/);
  assert.match(why("error", ["Sign in"], { asksForPassword: true }), /asks for a login/);
});

test("figures and charts that move by themselves prove nothing, and those that fall to nothing do", () => {
  const live = {
    ...screen(["Load", "72%", "59s"], { shapes: ["path 300×80"] }),
    dataTexts: [],
    listTexts: [],
    look: "",
  };
  assert.match(why("empty", ["Load", "64%", "1m"], { shapes: ["path 300×71"] }, live), /reads as with the real data/);
  assert.equal(why("empty", ["Load", "0%", "1m"], { shapes: ["path 300×71"] }, live), "shown");
  assert.equal(why("empty", ["Load", "64%", "1m"], { shapes: ["path 300×0"] }, live), "shown");
});

test("data is gone from its place, even if another part of the page has the same texts", () => {
  assert.equal(why("empty", ["Feed", "Lamp", "Desk"], {}, realPage(["Lamp", "Desk", "Feed", "Lamp", "Desk"])), "shown");
});
