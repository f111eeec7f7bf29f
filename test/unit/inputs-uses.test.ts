import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { describeCookie, isSameCookie, parseSetCookies } from "../../src/inputs/cookies.js";
import { dayAt } from "../../src/inputs/day.js";
import { fontsDigest } from "../../src/inputs/fonts.js";
import { ALL_NAMES, variableDigest, whichVariableChanged } from "../../src/inputs/variables.js";
import { SentCookies } from "../../workers/inputs/describe-cookies.js";
import { project } from "../support/project.js";

function setVariables(t, variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) {
    const before = process.env[name];
    t.after(() => (before === undefined ? Reflect.deleteProperty(process.env, name) : (process.env[name] = before)));
    process.env[name] = value;
  }
}

test("a cookie's random part is no change unless it is shown, and its other parts are", () => {
  const [first, second, third] = [randomUUID(), randomUUID(), randomUUID()];
  const value = (id, plan) => encodeURIComponent(JSON.stringify({ id, plan }));
  const isSame = (shown, plan) =>
    isSameCookie(describeCookie("user", value(first, "free"), shown), value(second, plan), value(third, plan));
  assert.deepEqual([isSame("", "free"), isSame("", "paid"), isSame(`Id ${first}`, "free")], [true, false, false]);
  assert.equal(isSameCookie(describeCookie("id", first, ""), second, second), false);
  assert.doesNotMatch(JSON.stringify(describeCookie("user", value(first, "free"), "free")), /"free"|-.{4}-.{4}-/);
});

test("a session's cookie may have another token, but not another user", () => {
  const jwt = (claims) =>
    `eyJhbGciOiJub25lIn0.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.${randomUUID()}`;
  const cookie = describeCookie("token", jwt({ iat: 1798000000, role: "admin" }), "", true);
  assert.equal(isSameCookie(cookie, jwt({ iat: 1798000009, role: "admin" })), true);
  assert.equal(isSameCookie(cookie, jwt({ iat: 1798000009, role: "guest" })), false);
});

test("a sent cookie is stored as where it came from, and is withheld if it may be a secret", () => {
  const auth = { storageState: { cookies: [{ name: "sid", value: "ours" }] } };
  const cookies = new SentCookies({ auth, visit: { themeSetup: {} } } as any);
  cookies.noteAnswer({ digest: "", variables: [], cookies: parseSetCookies("cart=7; HttpOnly") }, 2);
  assert.equal(
    cookies.templateOf(`sid=ours; cart=7; region=eu; token=a; visitor=${randomUUID()}`, new Map()),
    "sid={{cookie/sid}}; cart={{2.cookie/cart}}; region=eu",
  );
  assert.deepEqual([...cookies.withheld], ["token", "visitor"]);
});

test("a day ends at midnight in the page's time zone too", () => {
  const [before, after] = ["2026-12-29T18:14:00Z", "2026-12-29T18:16:00Z"].map((time) =>
    dayAt(Date.parse(time), "Asia/Kathmandu"),
  );
  assert.notEqual(before, after);
});

test("a variable that was unset changes by being empty, and so does the list of names", (t) => {
  const [one, all] = ["SHOP_PLAN", ALL_NAMES].map((name) => ({ [name]: variableDigest(name, process.env) }));
  assert.equal(whichVariableChanged({ ...one, ...all }), undefined);
  setVariables(t, { SHOP_PLAN: "" });
  assert.equal(whichVariableChanged(one!), "the variable SHOP_PLAN changed");
  assert.equal(whichVariableChanged(all!), "the list of variables changed");
});

test("a font that the user installs changes the machine's fonts", async (t) => {
  const home = project(t);
  setVariables(t, { HOME: home.dir, XDG_DATA_HOME: home.dir, LOCALAPPDATA: home.dir });
  const before = await fontsDigest();
  assert.equal(await fontsDigest(), before);
  const folder = { darwin: "Library/Fonts", win32: "Microsoft/Windows/Fonts" }[process.platform] ?? "fonts";
  home.write({ [`${folder}/new/serif.ttf`]: "Not a real font" });
  assert.notEqual(await fontsDigest(), before);
});
