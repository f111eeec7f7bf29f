import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import fc from "fast-check";
import { passwordHider } from "../../src/report/passwords.js";
import { redactText } from "../../src/report/redact.js";

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const SPELLINGS: ((text: string) => string)[] = [
  (text) => text,
  encodeURI,
  encodeURIComponent,
  (text) => encodeURIComponent(encodeURIComponent(text)),
  (text) => new URLSearchParams({ a: text }).toString().slice(2),
  inJson,
  (text) => inJson(inJson(text)),
  (text) => encodeURIComponent(inJson(text)),
  (text) => inJson(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  (text) => inspect(text).slice(1, -1),
  (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&#60;"),
  (text) => text.toUpperCase(),
  (text) => Buffer.from(text).toString("base64").replace(/=+$/, ""),
];

test("a password is hidden however it is escaped", () => {
  const middles = fc.string({ unit: fc.constantFrom(...Array.from("aZ7 \"'\\/%&<+#?$.*([é😀")), maxLength: 12 });
  fc.assert(
    fc.property(middles, (middle) => {
      const password = `Xy${middle}z9`;
      const hide = passwordHider([password]);
      for (const spell of SPELLINGS) assert.equal(hide(`no: ${spell(password)}!`), "no: [REDACTED]!");
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a password that is cut off, very short, very long or inside another is hidden too", () => {
  assert.equal(passwordHider(["hunter2000"])('"Not hunte…", hunted'), '"Not [REDACTED]…", hunted');
  assert.equal(passwordHider(["a", ""])("a is a bad password"), "[REDACTED] is [REDACTED] bad password");
  assert.equal(passwordHider(["dact", "dact-and-more"])("dact-and-more dact"), "[REDACTED] [REDACTED]");
  const long = Array.from({ length: 200 }, (_, index) => index).join("/");
  assert.match(passwordHider([long])(long), /^(\[REDACTED\])+$/);
});

test("Playwright's call log loses what it was about to type", () => {
  assert.equal(
    redactText('Call log:\n    - fill("a")b"c")\n  - attempting fill action'),
    "Call log:\n    - fill([REDACTED])\n  - attempting fill action",
  );
});
