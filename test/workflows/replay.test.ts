import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { api, assertReplaysAsLive, frontAndBack, record, recordingOf, showing } from "../support/back-end.js";
import { assertFailed, assertPassed, assertRefused, project } from "../support/project.js";

const textsOf = (app) => Object.values(recordingOf(app)).join();

async function shop(t) {
  const data = {
    orders: [
      { id: 1, name: "Ash Grove" },
      { id: 2, name: "Birch Lane" },
    ],
    note: "Closed on Monday",
  };
  const writes: string[] = [];
  const write = (answer) => api((call) => (writes.push(call.body), answer(call)));
  const orders = `<button id="details" aria-haspopup="dialog">Details</button><button id="add">Add</button><dialog></dialog><a href="/about">About</a>${showing(`
    show((await get("/api/me")).email);
    await post("/api/seen", "seen");
    const load = async () => { const { orders } = await post("/api/orders/search", { sort: "name" }); orders.length ? orders.forEach(({ name }) => show(name)) : show("No orders yet."); };
    await load();
    details.onclick = async () => { const dialog = document.querySelector("dialog"); dialog.textContent = "Loading"; dialog.showModal(); dialog.textContent = (await get("/api/parcels")).text; };
    add.onclick = async () => { await post("/api/orders", { name: "Cedar Court", key: crypto.randomUUID() }); await load(); };`)}`;
  const servers = await frontAndBack(
    t,
    {
      "/": orders,
      "/about": showing(
        `show((await get("/api/me")).email); show((await get("/api/note")).note); show("Day " + new Date().toDateString());`,
      ),
    },
    {
      "/api/me": api(({ headers }) => ({
        email: /who=(\w+)/.exec(headers.cookie)?.[1] ?? "ada.lovelace@real.example",
        shop: "The shop at the corner",
      })),
      "/api/seen": write(() => ({})),
      "/api/orders/search": api(() => ({ orders: data.orders })),
      "/api/orders": write(({ body }) => (data.orders.push({ id: 3, name: JSON.parse(body).name }), {})),
      "/api/parcels": api(() => ({ text: "Two parcels are on their way." })),
      "/api/note": api(() => ({ note: data.note })),
      "/api/switch": api(({ response }) => (response.setHeader("set-cookie", "who=grace; Path=/"), {})),
    },
  );
  const routes = [
    { id: "home", path: "/" },
    { id: "about", path: "/about" },
  ];
  return { ...servers, data, writes, routes, app: project(t).configure({ baseURL: servers.front.url, routes }) };
}

test("a URL with exploring and a sweep, which sends no write that a scan would not", async (t) => {
  const { front, writes, switchOff, passed } = await shop(t);
  const app = project(t).configure({ baseURL: front.url, routes: [{ id: "home", path: "/" }] });
  const args = [front.url, "--explore", "--sweep", "--config", "statecraft.config.mts"];
  const { replay } = await assertReplaysAsLive(app, switchOff, { args });
  assert.ok(
    replay.report.executions.some(({ steps }) => steps?.join().includes("Details")),
    replay.stderr,
  );
  assert.deepEqual([...new Set(writes), ...passed], ['"seen"']);
});

test("a state's save, a hook's request and a frozen clock get their own answers", async (t) => {
  const { front, app, writes, switchOff } = await shop(t);
  const states = [
    { id: "success", ready: "text=ada.lovelace" },
    { id: "frozen", freeze: { time: "2020-01-01T00:00:00Z" }, ready: "text=Birch Lane" },
    { id: "other-user", setup: "./switch.mts", ready: "text=grace" },
    { id: "relayed", setup: "./relay.mts", ready: "text=The shop at the corner" },
    { id: "saved", writes: "allow", steps: [{ click: "#add" }], ready: "text=Cedar Court" },
  ];
  app.write({
    "switch.mts": `export default { beforeNavigate: ({ page }) => page.request.post("/api/switch") };`,
    "relay.mts": `export default { beforeNavigate: ({ page }) => page.route("**/api/me", async (route) => route.fulfill({ json: { email: (await (await route.fetch()).json()).shop } })) };`,
  });
  app.configure({ baseURL: front.url, workers: 1, routes: [{ id: "home", path: "/", states }] });
  await record(app);
  assert.equal(writes.filter((body) => body.includes("Cedar")).length, 1);
  switchOff();
  const replay = await app.scan(["--replay"]);
  assertPassed(...replay.report.executions);
  assert.deepEqual(app.picture(replay.cells.frozen).data, app.picture(replay.cells.home).data);
});

test("a shared answer is stored once, one route is recorded alone, and --changed follows the recording", async (t) => {
  const { app, data, routes, front, switchOff } = await shop(t);
  await record(app);
  assert.equal(textsOf(app).split("The shop at the corner").length, 2);
  const before = recordingOf(app);
  const carried = async () =>
    (await app.scan(["--replay", "--changed"])).report.executions.flatMap((cell) =>
      cell.capturedAt ? cell.routeId : [],
    );
  assert.deepEqual([await carried(), await carried()], [[], ["home", "about"]]);

  [data.note, data.orders] = ["Open all week", []];
  await record(app, ["--route", "about"]);
  assert.deepEqual(
    Object.keys(before).filter((file) => recordingOf(app)[file] !== before[file]),
    ["about.har"],
  );
  assert.deepEqual(await carried(), ["home"]);

  app.configure({ baseURL: front.url, routes: routes.slice(1) });
  assert.match((await record(app)).stderr, /1 page that no visit led to/);
  await record(app, ["--prune"]);
  assert.ok(!app.exists("statecraft/recording/index.har"));

  const good = recordingOf(app);
  switchOff();
  const outage = await app.run(["record"]);
  assert.equal(outage.code, 1);
  assert.match(outage.stderr, /about\/success.*api\/me/);
  assert.deepEqual(recordingOf(app), good);
});

test("the page keeps the recording's date, and a field that was replaced once stays replaced", async (t) => {
  const { app, front } = await shop(t);
  assert.doesNotMatch((await record(app, ["--replace", "email"])).stderr, /look personal/);
  await record(app);
  assert.doesNotMatch(textsOf(app), /lovelace/);
  const har = "statecraft/recording/about.har";
  const dated = app.read(har).replace(/"startedDateTime": "2[^"]*/, '"startedDateTime": "2019-03-14T12:00:00.000Z');
  app.write({ [har]: `\uFEFF${dated.replaceAll("\n", "\r\n")}` });
  const states = ["@example.com", "Mar 14 2019"].map((text, index) => ({ id: `text-${index}`, ready: `text=${text}` }));
  app.configure({ baseURL: front.url, replay: true, routes: [{ id: "about", path: "/about", states }] });
  assertPassed(...(await app.scan()).report.executions);
  assertFailed((await app.scan(["--no-replay", "--state", "text-0"])).cells["text-0"], "READINESS_FAILED", /example/);

  for (const [text, message] of [
    [dated.replace('"_statecraft": 1', '"_statecraft": 2'), /later release/],
    [`<<<<<<< ours\n${dated}=======\n>>>>>>> theirs\n`, /merge conflict/],
    [dated.replace(/"bodies\//, '"../../'), /expected a file such as/],
  ] as const)
    assertRefused(await app.write({ [har]: text }).run(["scan"]), "RECORDING_INVALID", message);
  app.write({ [har]: dated });
  fs.rmSync(app.path("statecraft/recording/bodies"), { recursive: true });
  assertRefused(await app.run(["scan"]), "RECORDING_INVALID", /missing/);
});

test("a front end that checks the session signs in for real, and the config corrects what is recorded", async (t) => {
  let [session, setting] = ["", "Before"];
  const coin = "0x6B175474E89094C44Da98b954EedeAC495271d0F";
  const page = `<script src="/api/brand.js"></script>${showing(`show([brand, (await get("/api/wallet")).token, await get("/settings")].join(" "));`)}`;
  const { front, switchOff } = await frontAndBack(
    t,
    {
      "/login":
        '<form method="post" action="/session"><input name="user"><input type="password" name="password"><button>Sign in</button></form>',
      "/session": (_, response) =>
        response
          .writeHead(303, { location: "/", "set-cookie": `id=${(session = crypto.randomUUID())}; HttpOnly` })
          .end(),
      "/": ({ headers }, response) =>
        headers.cookie === `id=${session}`
          ? response.setHeader("content-type", "text/html").end(page)
          : response.writeHead(302, { location: "/login" }).end(),
      "/settings": api(() => setting),
    },
    {
      "/api/wallet": api(() => ({ token: coin })),
      "/api/brand.js": (_, response) => response.end('var brand = "Harbour"'),
    },
  );
  const recording = { login: "live", live: ["/settings"], keep: ["/api/brand.js"], plain: ["token"] };
  const config = { baseURL: front.url, auth: { username: "ada", password: "open sesame 7" }, recording };
  const app = project(t).configure({ ...config, routes: [{ id: "home", path: "/" }] });
  await record(app);
  switchOff();
  setting = "After";
  app.configure({
    ...config,
    routes: [{ id: "home", path: "/", states: [{ id: "success", ready: `text=Harbour ${coin} After` }] }],
  });
  assertPassed((await app.scan(["--replay"])).cells.home);

  app.configure({ baseURL: front.url, routes: [{ id: "home", path: "/" }] });
  assertFailed((await app.scan(["--replay"])).cells.home, "CHECK_FAILED", /login/);
});
