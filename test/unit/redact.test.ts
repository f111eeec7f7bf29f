import assert from "node:assert/strict";
import { test } from "node:test";
import { redactText, redactURL } from "../../src/report/redact.js";
import { fc } from "../support/properties.js";

const secrets = fc.stringMatching(/^Zq9[A-Za-z0-9]{16,30}$/);

const URLS = [
  (s) => `https://me:${s}@host/a`,
  (s) => `https://${s}@host/a`,
  (s) => `https://host/a?x=1&key=${s}#top`,
  (s) => `https://host/a?${s}`,
  (s) => `https://host/#/orders?q=${s}`,
  (s) => `https://host/cb#access_token=${s}&x=1`,
  (s) => `/orders?q=(it's)${s}`,
  (s) => `/cart;jsessionid=${s}`,
  (s) => `https://host/a;sid=${s}/b?x=1`,
  (s) => `/invite/eyJhbGciOiJI.${s}.sig/accept`,
  (s) => `/#/keys/ghp_${s}`,
];
const TEXTS = [
  ...URLS,
  (s) => `Authorization: Token ${s}`,
  (s) => `Cookie: a=1; sid=${s}`,
  (s) => `Bearer ${s}`,
  (s) => `{"password": "two words ${s}"}`,
  (s) => JSON.stringify(JSON.stringify({ apiKey: s })),
  (s) => `{refresh_token: ${s}}`,
  (s) => `postgres://app:${s}@db/main`,
  (s) => `eyJhbGciOiJI.${s}.sig`,
  (s) => `ghp_${s}`,
  (s) => `secretKey: ${s}`,
  (s) => `SECRET_KEY=${s}`,
  (s) => `passwordHash => '${s}'`,
  (s) => JSON.stringify({ tokens: ["first", s] }),
  (s) => JSON.stringify({ credentials: { user: "me", key: s } }),
  (s) => encodeURIComponent(`user=me&access_token=${s}&x=1`),
  (s) => encodeURIComponent(encodeURIComponent(`password=${s}`)),
  (s) => encodeURIComponent(JSON.stringify({ password: s })),
  (s) => encodeURIComponent(`https://me:${s}@host/a?q=${s}`),
  (s) => encodeURIComponent(`with eyJhbGciOiJI.${s}.sig`),
];

test("stored URLs lose credentials and query values, once and for all", () => {
  fc.assert(
    fc.property(secrets, fc.constantFrom(...URLS), (secret, build) => {
      const clean = redactURL(build(secret));
      assert.ok(!clean.includes("Zq9"), clean);
      assert.equal(redactURL(clean), clean);
    }),
  );
});

test("free text loses secrets wherever they fall, also across the cut", () => {
  const offsets = fc.oneof(fc.nat(20), fc.integer({ min: 1940, max: 2010 }));
  fc.assert(
    fc.property(secrets, fc.constantFrom(...TEXTS), offsets, (secret, build, offset) => {
      const clean = redactText(`${"x".repeat(offset)} ${build(secret)} and more`);
      assert.ok(!clean.includes("Zq9"), clean.slice(-80));
      assert.ok(clean.length <= 2000);
    }),
    { numRuns: 600 },
  );
});

test("what is not secret stays readable", () => {
  assert.equal(redactURL("http://h/app#/orders/7?tab=2"), "http://h/app#/orders/7?tab=[REDACTED]");
  assert.equal(redactText("at run (http://h/a.js?v=3:10:4)"), "at run (http://h/a.js?v=[REDACTED]:10:4)");
  for (const text of [
    "Unexpected token '<' in JSON",
    "Basic information is missing",
    "Is it there? No.",
    "Tokenizer: bad input",
  ]) {
    assert.equal(redactText(text), text);
  }
});
