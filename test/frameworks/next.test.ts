import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { EXAMPLE_FOLDER } from "../../scripts/example-server.js";
import { json, serve } from "../support/app.js";
import { assertReplaysAsLive } from "../support/back-end.js";
import { assertFailed, assertPassed, project, ROOT, start, until } from "../support/project.js";
import { showsProject } from "../support/shows.js";

const NEXT = path.join(EXAMPLE_FOLDER, "node_modules/next/dist/bin/next");
const mocking = (answer) => [{ url: "/orders", ...answer }];
const FAKE = mocking({ json: [{ name: "Mocked-answer" }] });
const STATES = {
  loading: { path: "/orders", mocks: mocking({ pending: true }), shows: /Loading orders/ },
  empty: { path: "/orders", mocks: mocking({ json: [] }), shows: /No orders/ },
  error: { path: "/orders", mocks: mocking({ status: 500 }), shows: /did not load/ },
  other: { path: "/orders", mocks: FAKE, shows: /Mocked-answer/ },
  real: { path: "/orders", shows: /Ash Grove/ },
};

test("a server-rendered Next.js app", async (t) => {
  // Inside the example, whose Next.js it borrows.
  const cwd = fs.mkdtempSync(path.join(EXAMPLE_FOLDER, ".fixture-"));
  t.after(() => fs.rmSync(cwd, { recursive: true, force: true, maxRetries: 5 }));
  fs.cpSync(path.join(ROOT, "test/frameworks/next-app"), cwd, { recursive: true });
  const api = await serve(t, { "/orders": json([{ name: "Ash Grove" }]) });
  // next dev asks the registry for its latest version.
  const env = { API_URL: api.url, npm_config_registry: `${api.url}/`, NEXT_TELEMETRY_DISABLED: "1" };
  const built = await start(process.execPath, [NEXT, "build"], { cwd, env }).done;
  assert.equal(built.code, 0, built.stdout + built.stderr);
  const free = await serve(t);
  free.stop();
  const args = (mode) => [NEXT, mode, "-H", "127.0.0.1", "-p", String(free.port)];
  const serverIn = (mode) => ({
    command: [process.execPath, ...args(mode)].map((arg) => `"${arg}"`).join(" "),
    cwd,
    env,
    interceptFetch: true,
    url: `${free.url}/blocking`,
    timeout: 120_000,
  });

  for (const mode of ["start", "dev"]) {
    await t.test(`shows all four states under next ${mode}, in parallel`, async () => {
      const { report } = await showsProject(t, free.url, STATES, { webServer: serverIn(mode), workers: 3 }).scan();
      assertPassed(...report.executions);
      if (mode === "start")
        assert.deepEqual(
          report.executions.flatMap((cell) => cell.findings),
          [],
        );
    });
  }

  await t.test("derives the states from the server's fetches", async () => {
    const routes = ["orders", "blocking", "isr/built"].map((route) => ({
      id: route.split("/")[0],
      path: `/${route}`,
      states: "auto",
    }));
    const { report } = await showsProject(t, free.url, {}, { webServer: serverIn("start"), routes }).scan();
    assertPassed(...report.executions);
    assert.equal(report.executions.length, 5 + 4 + 1);
    assert.ok(report.executions.every((cell) => cell.findings.every(({ check }) => check !== "same-as-sibling")));
    assert.match(
      report.skipped!.map((skip) => `${skip.routeId}/${skip.stateId} ${skip.reason}`).join("\n"),
      /^blocking\/loading .*no loading screen.*\nisr\/loading .*prerendered/,
    );
  });

  const cached = {
    memo: /unstable_cache, where/,
    directive: /"use cache", where/,
    isr: /static or ISR/,
    legacy: /static or ISR/,
  };
  await t.test("refuses to fill a cache, and names the cause", async () => {
    const cases = Object.fromEntries(Object.keys(cached).map((id) => [id, { path: `/${id}/new`, mocks: FAKE }]));
    const more = { built: { path: "/isr/built", mocks: FAKE }, blocking: { mocks: mocking({ pending: true }) } };
    const { cells } = await showsProject(
      t,
      free.url,
      { ...cases, ...more },
      { webServer: serverIn("start"), timeouts: { readiness: 4000 }, workers: 3 },
    ).scan();
    for (const [id, cause] of Object.entries(cached)) assertFailed(cells[id], "MOCK_UNUSED", cause);
    assertFailed(cells.built, "MOCK_UNUSED", /is prerendered/);
    assertFailed(cells.blocking, "NAVIGATION_FAILED", /no loading screen/);
  });

  await t.test("shows real data afterwards, and says so when it was already running", async () => {
    const server = start(process.execPath, args("start"), { cwd, env });
    try {
      await until(() => fetch(`${free.url}/blocking`).catch(() => false));
      for (const route of ["orders", ...Object.keys(cached).map((id) => `${id}/new`)]) {
        assert.match(await (await fetch(`${free.url}/${route}`)).text(), /Ash Grove/, route);
      }
      const { cells } = await showsProject(
        t,
        free.url,
        { other: { path: "/orders", mocks: FAKE } },
        { webServer: serverIn("start"), timeouts: { readiness: 4000 } },
      ).scan();
      assertFailed(cells.other, "MOCK_UNUSED", /already running/);
    } finally {
      server.child.kill("SIGKILL");
      await server.done;
    }
  });

  await t.test("replays the server's fetches from an old recording, with the API off", async () => {
    const routes = [{ id: "orders", path: "/orders", states: "auto" }];
    const configIn = (mode) => ({ baseURL: free.url, routes, webServer: { ...serverIn(mode), url: undefined } });
    const app = project(t).configure(configIn("start"));
    const har = "statecraft/recording/orders.har";
    await assertReplaysAsLive(app, () => {
      api.stop();
      app.write({ [har]: app.read(har).replace(/"startedDateTime": "2\d{3}/, '"startedDateTime": "2024') });
    });
    const { report } = await app.configure(configIn("dev")).scan(["--replay"]);
    assertPassed(...report.executions);
    assert.equal(report.executions.length, 5);
  });
});
