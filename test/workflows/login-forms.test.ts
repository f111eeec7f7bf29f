import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { findBrowser } from "../../src/engine/browser/find-browser.js";
import { redirect, serve } from "../support/app.js";
import { cookieOf, FORM, formOf, page, sessions, USER } from "../support/login-app.js";
import { assertPassed, assertRefused, ONE_CELL, project, until } from "../support/project.js";

const FEW = { "few.mts": `export default ${JSON.stringify(ONE_CELL)}` };
const scanAt = (t, url, env = USER) => project(t, FEW).run(["scan", url, "--config", "few.mts"], env);
const routesOf = (report) => report.executions.map(({ routePath }) => routePath);
const everything = (site) =>
  fs
    .readdirSync(site.dir, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(json|html|mts|xml|md)$/.test(file))
    .map(site.read)
    .join();

test("a URL, a name and a password lead to the pages behind the login", async (t) => {
  const users = sessions();
  const app = await serve(t, {
    "/": users.guard('<h1>Etusivu</h1><a href="/tilaukset">Tilaukset</a>'),
    "/tilaukset": users.guard("<h1>Tilaukset</h1>"),
    "/sisaan": users.form(),
  });
  const site = project(t, FEW);
  const { report, stderr } = await site.scan([`${app.url}/sisaan`, "--config", "few.mts"], USER);
  assertPassed(...report.executions);
  assert.deepEqual([routesOf(report), users.tries.length], [["/", "/tilaukset"], 1]);
  assert.ok(stderr.includes(`Signed in with the form at ${app.url}/sisaan`), stderr);

  await t.test("init writes the variables, and no file has their values", async () => {
    assert.equal((await site.run(["init", app.url], USER)).code, 0);
    assert.match(
      site.read("statecraft.config.mts"),
      /username: process.env.STATECRAFT_USERNAME, password: process.env/,
    );
    assert.doesNotMatch(everything(site) + stderr, /Zq9/);
  });

  await t.test("a wrong password is tried once, and the page's message and picture are kept", async () => {
    users.tries.length = 0;
    const result = await site.run(["scan", app.url, "--workers", "4"], { ...USER, STATECRAFT_PASSWORD: "wrong-Zq9 " });
    assertRefused(result, "AUTH_FAILED", /says: "Väärä salasana: [^]*\.statecraft\/login\.png[^]*ends with a space/);
    assert.doesNotMatch(result.stderr, /Zq9/);
    assert.deepEqual([users.tries.length, site.exists(".statecraft/login.png")], [1, true]);
  });

  await t.test("with no credentials, the start page fails and the ways in are printed", async () => {
    const door = await serve(t, { "/": redirect("/login"), "/login": FORM });
    const { report: locked, code, stderr: told } = await project(t, FEW).scan([door.url, "--config", "few.mts"]);
    const verdicts = locked.executions.map(({ routePath, status }) => `${routePath} ${status}`);
    assert.deepEqual([code, verdicts], [1, ["/ failed", "/login passed"]]);
    assert.match(told, /STATECRAFT_USERNAME[^]*statecraft login http[^]*--storage-state/);
  });

  await t.test("a role has credentials of its own, and one with none is named", async () => {
    const roles = { clerk: { username: "ada", password: USER.STATECRAFT_PASSWORD }, guest: { username: "bo" } };
    const routes = ["clerk", "guest"].map((auth) => ({ id: auth, path: "/tilaukset", auth }));
    const own = project(t).configure({ baseURL: app.url, roles, routes });
    assertPassed((await own.scan(["--route", "clerk"])).cells.clerk);
    assertRefused(await own.run(["scan", "--route", "guest"]), "AUTH_FAILED", /roles\.guest\.password/);
  });
});

test("a login of two pages at a provider, which then asks for consent", async (t) => {
  const users = sessions();
  const provider = await serve(t, {
    "/a": '<h1>誰ですか</h1><form method="post" action="/b"><input name="n"><button>次へ</button></form>',
    "/b": async (request, response) =>
      page(`<form method="post" action="/c"><input type="hidden" name="n" value="${(await formOf(request)).get("n")}">
        <input type="password" name="p"><button>入る</button></form>`)(request, response),
    "/c": async (request, response) => {
      const form = await formOf(request);
      const consent = `<p>許可しますか</p><form method="post" action="${app.url}/back"><button>はい</button></form>`;
      page(users.accepts(form.get("n"), form.get("p")) ? consent : "<p>違います</p>")(request, response);
    },
  });
  const app = await serve(t, {
    "/": users.guard("<h1>ホーム</h1>", redirect(`${provider.url}/a`)),
    "/back": (request, response) => redirect("/")(request, users.grant(response)),
  });
  const result = await scanAt(t, app.url);
  assert.equal(result.code, 0, result.stderr);
  assert.ok(result.stderr.includes(`form at ${provider.url}/a`));
  assertRefused(await scanAt(t, app.url, { ...USER, STATECRAFT_PASSWORD: "nope" }), "AUTH_FAILED", /違います/);
  assert.equal(users.tries.length, 2);
});

test("a dialog with no form element is found behind a button, and nothing else is typed in or saved", async (t) => {
  const users = sessions();
  const writes: string[] = [];
  const stranger = await serve(t, { "*": FORM });
  const dialog = `<div><input id="a"><span><input id="b" type="password"><button>👁</button></span>
    <div role="button" style="width: 200px" onclick="fetch('/api', { method: 'POST', body: JSON.stringify({ a: a.value, b: b.value }) }).then(() => location.reload())">Weiter</div></div>`;
  const outside = `<h1>Laden</h1><a href="${stranger.url}/login">Login beim Partner</a> <a href="/neu">Neu hier</a>
    <button onclick="fetch('/write', { method: 'POST' })">Aufräumen</button>
    <button onclick="host.innerHTML = template.innerHTML">Konto</button><div id="host"></div>
    <form method="post" action="/write"><input type="email"><button>Abonnieren</button></form>
    <template id="template">${dialog}</template>`;
  const app = await serve(t, {
    "/": users.guard("<h1>Mein Konto</h1>", page(outside)),
    "/neu":
      '<form method="post" action="/write"><input><input type="password" autocomplete="new-password"><button>Los</button></form>',
    "/api": users.api,
    "/write": (request, response) => page(String(writes.push(request.method!)))(request, response),
  });
  const result = await scanAt(t, app.url);
  assert.equal(result.code, 0, result.stderr);
  assert.deepEqual([users.tries.length, users.live.size, writes, stranger.requests], [1, 1, [], []]);
});

test("a second factor points to statecraft login, whose session later scans use", async (t) => {
  const users = sessions();
  const app = await serve(t, {
    "/": (request, response) =>
      (cookieOf(request, "second")
        ? page("<h1>Sisällä</h1><script>document.title = sessionStorage.tab.length</script>")
        : redirect("/sisaan"))(request, response),
    "/sisaan": users.form("/koodi"),
    "/koodi": '<form><input inputmode="numeric"><button>OK</button></form>',
    // It stands for a person at the window.
    "/person": '<script>document.cookie = "second=1"; sessionStorage.tab = "x"; fetch("/done")</script>',
  });
  assertRefused(await scanAt(t, app.url), "AUTH_FAILED", /asks for a code[^]*statecraft login http/);

  const site = project(t, FEW);
  // Playwright keeps its browsers in the real home folder.
  const STATECRAFT_BROWSER = await findBrowser({ headed: false });
  const home = { HOME: site.path("home"), USERPROFILE: site.path("home"), STATECRAFT_BROWSER };
  const login = site.start(["login", `${app.url}/person`], home);
  await until(() => app.requests.includes("/done") && login.output.stderr.includes("press Enter"));
  login.child.stdin.write("\n");
  const { code, stderr } = await login.done;
  const file = /Saved the session in (.*)/.exec(stderr)![1]!;
  assert.deepEqual([code, file.startsWith(site.path("home"))], [0, true]);
  if (process.platform !== "win32") assert.equal(fs.statSync(file).mode & 0o077, 0);
  const scan = await site.scan([app.url, "--config", "few.mts"], home);
  assertPassed(...scan.report.executions);
  assert.match(scan.stderr, /Signed in with the session that `statecraft login` saved/);
  await site.run(["login", app.url, "--forget"], home);
  assert.equal(fs.existsSync(file), false);
});

test("the credentials go only to the login, whatever stands beside it", async (t) => {
  const fields = '<input name="a" id="a"><br><input name="b" id="b" type="password"><br>';
  const post = (path) =>
    `onclick="fetch('${path}', { method: 'POST', body: JSON.stringify({ a: a.value, b: b.value }) }).then(() => location.assign('/'))"`;
  const formless = `<div>${fields}<button ${post("/muu")}>Unohditko salasanasi?</button><button ${post("/api")}>Astu sisään</button></div>`;
  const forms = {
    "a first button that posts elsewhere": [
      `<form method="post" action="/ovi">${fields}<button formaction="/muu">Luo tili</button><button>Jatka</button></form>`,
    ],
    "no form, and a title that names the button": [`<h1>Astu sisään</h1>${formless}`],
    "no form, and buttons that look alike": [formless.replace("Astu sisään", "Astu sisään tilillesi"), /no one button/],
    "a box that must be ticked": [FORM.replace("<button", '<input type="checkbox" required><button'), /field or box/],
  };
  for (const [name, [form, refusal]] of Object.entries(forms))
    await t.test(name, async (own) => {
      const users = sessions();
      const app = await serve(own, {
        "/": users.guard("<h1>Koti</h1>"),
        "/sisaan": form as string,
        "/ovi": users.form(),
        "/api": users.api,
      });
      const result = await scanAt(own, app.url);
      if (refusal) assertRefused(result, "AUTH_FAILED", refusal as RegExp);
      assert.deepEqual(
        [result.code, users.tries.length, app.requests.includes("/muu")],
        refusal ? [2, 0, false] : [0, 1, false],
      );
    });

  await t.test("a sign-up form on the start page", async (own) => {
    const users = sessions();
    const signUp = `<form method="post" action="/muu">${fields}<button>Luo tili</button></form><a href="/sisaan">Sisään</a>`;
    const app = await serve(own, { "/": users.guard("<h1>Koti</h1>", page(signUp)), "/sisaan": users.form() });
    assertRefused(await scanAt(own, app.url), "AUTH_FAILED", /each have a form[^]*auth\.path/);
    assert.equal(app.requests.includes("/muu"), false);
  });
});

test("a refusal that goes back to a public page is no login", async (t) => {
  const outside = '<h1>Vain jäsenille</h1><a href="/sisaan">Sisään</a>';
  const app = await serve(t, {
    "/": (request, response) =>
      page((cookieOf(request, "viesti") && '<p role="alert">Väärin</p>') + outside)(request, response),
    "/sisaan": (request, response) =>
      request.method === "POST"
        ? redirect("/")(request, response.setHeader("set-cookie", "viesti=1"))
        : page(FORM)(request, response),
  });
  assertRefused(await scanAt(t, app.url), "AUTH_FAILED", /pages are as they were. The page says: "Väärin"/);
});
