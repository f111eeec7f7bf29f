import assert from "node:assert/strict";
import { test } from "node:test";
import { parseConfig } from "../../src/config/schema/config.js";
import { plan } from "../../src/pipeline/plan/plan.js";
import { stretch, unstretched } from "../../workers/common/stretch.js";
import { fc } from "../support/properties.js";

const parse = (config) =>
  parseConfig({ baseURL: "http://localhost:3000", routes: [{ id: "home", path: "/" }], ...config }, "The config");

test("modes add up from the config to the state, and narrow themselves", () => {
  const config = parse({
    themes: ["light"],
    modes: [{ id: "de", locale: "de-DE", viewports: ["mobile"], states: ["empty"] }],
    routes: [
      { id: "home", path: "/", states: [{ id: "success" }, { id: "empty", viewports: ["mobile"], modes: ["rtl"] }] },
      { id: "help", path: "/help", viewports: ["mobile"], modes: [{ id: "de", states: ["success"] }] },
    ],
  });
  const planned = plan({ config, configFolder: "." });
  assert.deepEqual(planned.names, [
    "home/success mobile light",
    "home/success desktop light",
    "home/empty mobile light",
    "home/empty mobile light de",
    "home/empty mobile light rtl",
    "help/success mobile light",
    "help/success mobile light de",
  ]);
  assert.equal(planned.configured, 7);
  assert.equal([...planned.cells()].at(-1)!.context.locale, "de-DE");
  assert.equal(plan({ config, configFolder: "." }, { modes: ["plain"] }).total, 4);
});

test("a wrong mode is refused at its place, with the fix", () => {
  const cases: [unknown, RegExp][] = [
    [["long-txt"], /modes\[0\].*Did you mean "long-text"/],
    [[{ id: "beta" }], /"beta" changes nothing/],
    [["plain"], /stands for the cells with no mode/],
    [["rtl", "rtl"], /unique id/],
    [[{ id: "de", locale: "de_DE" }], /modes\[0\].locale.*"de-DE"/],
    [[{ id: "far", timezoneId: "Tokio" }], /time zone/],
    [[{ id: "rtl", viewports: ["mobil"] }], /Did you mean "mobile"/],
    [[{ id: "rtl", states: ["eror"] }], /config's states \(success\)/],
    [[{ id: "firefox", browser: "chromium" }], /another id/],
    [[{ id: "safari", browser: "safari" }], /webkit/],
    [[{ id: "wide", context: { viewport: {} } }], /use viewports/],
  ];
  for (const [modes, message] of cases) assert.throws(() => parse({ modes }), message);
});

test("short labels grow the most, and values not at all", () => {
  const shown = (text, values: string[] = []) => stretch(text, text.length, new Set(values)).replaceAll("\u2063", "");
  assert.equal(shown("Save"), "Saaaveee");
  assert.equal(shown("保存"), "保保存存");
  assert.equal(shown("Hello, Ada King!", ["Ada King"]), "Heeelloo, Ada King!");
  for (const kept of ["PDF", "v2.1", "ada@shop.example", "/api/items", "$12", "user_name"])
    assert.equal(shown(kept), kept);
  const sentence = "Every order that was placed during this week is listed here, the newest one first.";
  assert.ok(Math.abs(shown(sentence).length / sentence.length - 1.3) < 0.1);
});

test("any text is stretched only once, and comes back as it was", () => {
  const texts = fc.oneof(fc.string({ unit: "grapheme" }), fc.lorem()).filter((text) => !text.includes("\u2063"));
  fc.assert(
    fc.property(texts, (text) => {
      const long = stretch(text, text.length, new Set());
      assert.equal(unstretched(long), text);
      assert.equal(stretch(long, text.length, new Set()), long);
    }),
  );
});
