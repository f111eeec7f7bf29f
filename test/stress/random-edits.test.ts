import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { html, serve } from "../support/app.js";
import { substanceOf } from "../support/changed.js";
import { assertPassed, project } from "../support/project.js";
import { fc } from "../support/properties.js";
import { send, warmScanner } from "../support/warm-scanner.js";

test("after random edits, --changed gives the report and the pictures of a whole scan", async (t) => {
  const now = {
    markup: 0,
    styles: 0,
    script: 0,
    image: 0,
    data: 0,
    header: 0,
    config: 0,
    scenario: 0,
    mock: 0,
    build: 0,
  };
  const page = (body: () => string) =>
    send("text/html", () => {
      const nonce = randomUUID();
      return html(`<meta name="build-id" content="build-${now.build}"><script nonce="${nonce}"></script>${body()}`);
    });
  const app = await serve(t, {
    "/plain": page(
      () =>
        `<link rel="stylesheet" href="/a.css?v=stamp${now.build}"><h1>${now.markup % 2 ? "NaN" : now.markup}</h1><img src="/a.svg">`,
    ),
    "/list": page(
      () => `<main></main><script type="module" src="/app-0000000${now.build}.js?t=${Date.now()}"></script>`,
    ),
    "/a.css": send("text/css", () => `h1 { margin-left: ${now.styles * 9}px }`),
    "/a.svg": send(
      "image/svg+xml",
      () => `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="${9 + now.image * 3}"/></svg>`,
    ),
    "/api": (_, response) => response.writeHead(200, { "x-total": now.header }).end(`Data ${now.data}`),
    "*": send(
      "text/javascript",
      () => `const answer = await fetch("/api?page=2");
      document.querySelector("main").innerText = ["Script ${now.script}", await answer.text(), answer.headers.get("x-total")].join();`,
    ),
  });
  const site = project(t, {
    "routed.mts": `import answer from "./body.json"; export default { beforeNavigate: ({ page }) => page.route("**/api?*", (route) => route.fulfill(answer)) };`,
  });
  const save = () =>
    site.write({ "body.json": `{ "body": "Routed ${now.scenario}" }`, "mock.txt": `Mocked ${now.mock}` }).configure({
      baseURL: app.url,
      checks: { "not-found": "off" },
      routes: [
        { id: "plain", path: "/plain", mask: now.config % 2 ? ["img"] : [] },
        {
          id: "list",
          path: "/list",
          states: [
            { id: "real" },
            { id: "mocked", mocks: [{ url: "/api", file: "mock.txt" }] },
            { id: "routed", setup: "routed.mts" },
          ],
        },
      ],
    });
  const affected = {
    ...Object.fromEntries(["markup", "styles", "image", "config"].map((kind) => [kind, ["success"]])),
    script: ["real", "mocked", "routed"],
    data: ["real"],
    header: ["real"],
    scenario: ["routed"],
    mock: ["mocked"],
    build: [],
  };
  const scan = warmScanner(t, site);
  const other = project(t);
  save();
  assertPassed(...(await scan()).report.executions);
  const kinds = Object.keys(now);
  const [order] = fc.sample(fc.shuffledSubarray(kinds, { minLength: kinds.length }), 1);
  const rounds = [...order!.map((kind) => [kind]), ...fc.sample(fc.subarray(kinds, { maxLength: 3 }), 4)];
  for (const edits of rounds) {
    for (const kind of edits) now[kind]++;
    save();
    const { report, recaptures } = await scan({ changed: true });
    const states = report.executions.flatMap((cell) => (cell.capturedAt ? [] : cell.stateId));
    assert.deepEqual(
      new Set(states),
      new Set(edits.flatMap((kind) => affected[kind])),
      [...edits, ...recaptures.reasons].join(),
    );
    for (const file of site.list(".").filter((name) => !name.startsWith("."))) other.write({ [file]: site.read(file) });
    await scan({ cwd: other.dir });
    assert.deepEqual(substanceOf(site), substanceOf(other), edits.join());
  }
});
