// An engine whose jobs ask the app over HTTP in place of a browser, so that hundreds of scans take seconds.
import fs from "node:fs";
import path from "node:path";
import { artifactFile } from "../../src/report/artifacts.js";
import { emptyDiagnostics } from "../../src/report/schema.js";
import { observed } from "../support/probes.js";
import { built } from "../support/project.js";

const { Engine } = await built("src/engine/engine.js");

async function probe({ url }) {
  if (!url.endsWith("/list")) return observed({}, ["Hello"], { url });
  const response = await fetch(new URL("/api/items", url));
  const text = await response.text();
  const troubles = response.ok ? [] : [{ description: "It is down", origin: new URL(url).origin, mayBeData: true }];
  return observed({ "GET /api/items": { raw: { status: response.status, text } } }, [text], { url, troubles });
}

async function run({ kind, visit, artifactsFolder }) {
  const result = { url: visit.url, diagnostics: emptyDiagnostics(), durationMs: 1, failures: [] as unknown[] };
  if ((await (await fetch(visit.url)).text()).includes("Boom"))
    result.failures.push({ code: "PAGE_ERROR", message: "Boom" });
  if (kind === "probe") return { ...result, output: await probe(visit) };
  if (visit.probeFailure) result.failures.push({ code: "READINESS_FAILED", message: visit.probeFailure });
  if (visit.stateId === "success" && visit.url.endsWith("/list") && !(await fetch(new URL("/api/items", visit.url))).ok)
    result.failures.push({ code: "FAILED_REQUEST", message: "It is down" });
  const file = path.join(artifactsFolder, artifactFile(visit));
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, "A picture");
  return { ...result, output: { hasScreenshot: true, observations: [] } };
}

export function simulatedEngine() {
  const nothing = async () => {};
  return Object.assign(new Engine(), {
    threads: { run, growTo() {}, interrupt: nothing, close: nothing },
    browser: async () => ({
      lease: async () => ({ address: () => ({}), describe: async () => "simulated", release: nothing }),
      forgetLosses() {},
    }),
  });
}
