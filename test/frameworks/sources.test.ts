import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { EXAMPLE_FOLDER } from "../../scripts/example-server.js";
import { serve } from "../support/app.js";
import { project, ROOT } from "../support/project.js";
import { NEXT_APP, REACT_APP, REACT_SWC_APP, SVELTE_APP, VUE_APP } from "./source-apps.js";

const tools = (name) => path.join(ROOT, "test/frameworks/tools", name);
const VITE = "../node_modules/vite/bin/vite.js --host 127.0.0.1 --strictPort --port";
const NEXT = "../node_modules/next/dist/bin/next dev -H 127.0.0.1";

/** Each line of an app that a cause should name says so, as "BUG leaked-value" or "RULE text-overflow". */
function marked(files: Record<string, string>, mark) {
  return Object.entries(files)
    .flatMap(([file, text]) =>
      text.split("\n").flatMap((line, index) => {
        const label = new RegExp(`${mark} ([\\w-]+)`).exec(line)?.[1];
        return label ? `${label} ${file}:${index + 1}` : [];
      }),
    )
    .toSorted();
}

for (const [name, folder, command, files] of [
  ["React 19 under Vite", tools("current"), VITE, REACT_APP],
  ["React 18 under Vite", tools("older"), VITE, REACT_APP],
  ["React 18 under Vite with SWC", tools("older"), VITE, REACT_SWC_APP],
  ["Vue under Vite", tools("current"), VITE, VUE_APP],
  ["Svelte 5 under Vite", tools("current"), VITE, SVELTE_APP(5)],
  ["Svelte 4 under Vite", tools("older"), VITE, SVELTE_APP(4)],
  ["Next.js with Turbopack", EXAMPLE_FOLDER, `${NEXT} -p`, NEXT_APP],
  ["Next.js with webpack", EXAMPLE_FOLDER, `${NEXT} --webpack -p`, NEXT_APP],
] as const) {
  test(`causes name their lines and rules in ${name}`, async (t) => {
    const free = await serve(t);
    free.stop();
    // next dev asks the registry for its latest version.
    const env = { NEXT_TELEMETRY_DISABLED: "1", npm_config_registry: `${(await serve(t)).url}/` };
    const site = project(t, files, path.join(folder, ".fixture-")).configure({
      baseURL: free.url,
      viewports: { small: { width: 400, height: 600 } },
      webServer: { command: `"${process.execPath}" ${command} ${free.port}`, url: free.url, env, timeout: 120_000 },
      checks: { "crash-screen": "off" },
      routes: [
        { id: "home", path: "/" },
        { id: "throws", path: "/?throws", exempt: ["main"] },
      ],
    });
    const { causes } = (await site.scan()).report;
    const places = (key) =>
      causes!
        .flatMap((cause) => (cause[key] ? `${cause.symptoms[0]!.label} ${cause[key].file}:${cause[key].line}` : []))
        .toSorted();
    assert.deepEqual(places("source"), marked(files, "BUG"));
    assert.deepEqual(places("rule"), marked(files, "RULE"));
    assert.ok(causes!.every(({ cropPath }) => fs.existsSync(site.path(cropPath!))));
  });
}
