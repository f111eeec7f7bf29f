import assert from "node:assert/strict";
import { test } from "node:test";
import { commandsIn, gitHubApi, job, pullRequest, TOKEN } from "../support/github.js";
import { assertRefused, project } from "../support/project.js";
import { storedByVersion1 } from "../support/scans.js";

async function publisher(t, site = storedByVersion1(t)) {
  const api = await gitHubApi(t);
  async function publish(args: string[] = [], more = {}, options = {}) {
    const { env, summary } = job(t, api, site.dir, options);
    const result = await site.run(["github", ...args], { ...env, GITHUB_TOKEN: TOKEN, ...more });
    const problem = commandsIn(result.stdout).find(({ title }) => title === "Statecraft could not comment");
    return { ...result, summary: summary(), problem };
  }
  return { api, publish };
}

test("without a pull request, or with comments off, there is a summary and no request", async (t) => {
  const { api, publish } = await publisher(t);
  for (const result of [
    await publish([], {}, { event: { merge_group: { head_sha: "abc" } } }),
    await publish(["--comment", "false"]),
  ]) {
    assert.deepEqual([result.code, result.problem], [0, undefined], result.stderr);
    assert.match(result.summary, /^## Statecraft: .*cells/);
  }
  assert.deepEqual(api.calls, []);
});

test("a comment that cannot be written is explained, and changes no exit code", async (t) => {
  const { api, publish } = await publisher(t);
  api.mayWrite = false;
  for (const [env, event, level, message] of [
    [{}, undefined, "warning", /403 \(Resource not accessible.*pull-requests: write/],
    [{}, pullRequest(null), "notice", /from a fork/],
    [{ GITHUB_TOKEN: "" }, undefined, "warning", /no token/],
    [{ GITHUB_TOKEN: "expired" }, undefined, "warning", /401/],
    [{ GITHUB_API_URL: "" }, undefined, "warning", /GITHUB_API_URL is not set/],
  ] as const) {
    const { code, problem, summary } = await publish([], env, { event });
    assert.deepEqual([code, problem?.command], [0, level]);
    assert.match(problem!.message!, message);
    assert.match(summary, /^## Statecraft/);
  }
});

test("a full summary is left as it is, and the comment is still written", async (t) => {
  const { api, publish } = await publisher(t);
  const full = project(t, { summary: "x".repeat(1024 * 1024 - 10) });
  const { code, stderr } = await publish([], { GITHUB_STEP_SUMMARY: full.path("summary") });
  assert.match(stderr, /summary is full/);
  assert.deepEqual([code, full.read("summary").length, api.comments.length], [0, 1024 * 1024 - 10, 1]);
});

test("with no report, the comment says so and the command fails", async (t) => {
  const { api, publish } = await publisher(t, project(t));
  assertRefused(await publish(), "REPORT_NOT_FOUND", /no report/);
  assert.match(api.comments[0]!.body, /✕ The scan did not finish\n\nIt left no report/);
});

test("bad flags and variables are refused before any request", async (t) => {
  const { api, publish } = await publisher(t);
  for (const [args, env, message] of [
    [["--name", "a/b"], {}, /name "a\/b"/],
    [["--comment", "no"], {}, /true or false/],
    [["--exit-code", "red"], {}, /whole number/],
    [["--report-url", "report.html"], {}, /not a URL/],
    [["post"], {}, /no step "post"/],
    [["prepare"], { STATECRAFT_ARGS: "--html=a.html" }, /sets itself/],
    [[], { GITHUB_WORKFLOW_REF: "" }, /GITHUB_WORKFLOW_REF is not set[^]*GitHub Actions job/],
    [[], { GITHUB_EVENT_PATH: "missing.json" }, /no usable event/],
  ] as const)
    assertRefused(await publish([...args], env), "USAGE", message);
  assert.deepEqual(api.calls, []);
});
