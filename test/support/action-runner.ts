// Runs action.yml as a runner would: its scripts in bash, with folders in place of the cache and the artifacts.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { parse } from "yaml";
import { commandsIn, job, TOKEN } from "./github.js";
import { BIN, project, ROOT, start } from "./project.js";

export const ACTION = parse(fs.readFileSync(path.join(ROOT, "action.yml"), "utf8"));

/** The built CLI, except that it downloads no browser. */
const INSTALLED_CLI = `#!/bin/sh
if [ "$1" = install ]; then echo "Asked for the browser."; exit 1; fi
exec "${process.execPath}" "${BIN}" "$@"`;

/** Knows only the operators that the action uses. */
function evaluate(expression: string, context) {
  const value = (term: string) => {
    if (term.startsWith("!")) return !value(term.slice(1));
    if (term.startsWith("'")) return term.slice(1, -1);
    if (term === "cancelled()") return false;
    assert.match(term, /^(inputs|steps|env|github)(\.[\w-]+)+$/);
    return term.split(".").reduce((object, key) => object?.[key], context) ?? "";
  };
  const all = (terms: string) => terms.split(" && ").reduce((left, term) => left && value(term), true);
  return expression.split(" || ").reduce<any>((left, terms) => left || all(terms), "");
}

const fill = (template, context) =>
  String(template).replace(/\$\{\{ (.*?) \}\}/g, (_, expression) => evaluate(expression, context));

const fillAll = (templates: object = {}, context): Record<string, string> =>
  Object.fromEntries(Object.entries(templates).map(([name, template]) => [name, fill(template, context)]));

const readOutputs = (text: string) =>
  Object.fromEntries([...text.matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm)].map(([, name, , value]) => [name, value]));

export function actionRunner(t, api, workspace) {
  workspace.write({ "node_modules/.bin/statecraft": INSTALLED_CLI });
  fs.chmodSync(workspace.path("node_modules/.bin/statecraft"), 0o755);
  const caches: { key: string; paths: string; folder: string }[] = [];
  const artifacts: { run: string; name: string; content: string }[] = [];
  const copy = (paths: string, from: string, to: string) => {
    for (const each of paths.split("\n").filter((name) => fs.existsSync(path.join(from, name))))
      fs.cpSync(path.join(from, each), path.join(to, each), { recursive: true });
  };
  const actions = {
    "actions/cache/restore@v5"({ path: paths, key, "restore-keys": prefix }) {
      const usable = caches.filter((cache) => cache.paths === paths);
      const found = usable.find((each) => each.key === key) ?? usable.findLast((each) => each.key.startsWith(prefix));
      if (found) copy(paths, found.folder, workspace.dir);
    },
    "actions/cache/save@v5"({ path: paths, key }) {
      if (caches.some((cache) => cache.key === key)) return;
      caches.push({ key, paths, folder: project(t).dir });
      copy(paths, workspace.dir, caches.at(-1)!.folder);
    },
    "actions/upload-artifact@v7"({ path: file, archive }, { GITHUB_RUN_ID: run }) {
      const name = archive === "false" ? path.basename(file) : "artifact";
      if (!runner.takesArtifacts || artifacts.some((other) => other.run === run && other.name === name)) return false;
      artifacts.push({ run, name, content: fs.readFileSync(file, "utf8") });
      return { "artifact-url": `${api.url}/shop/site/actions/runs/${run}/artifacts/${artifacts.length}` };
    },
  };

  async function run(given: Record<string, string>, options = {}) {
    const { env: jobEnv, temp, summary } = job(t, api, workspace.dir, options);
    const context = { github: { token: TOKEN }, env: {}, steps: {}, inputs: {} };
    for (const [name, input] of Object.entries<any>(ACTION.inputs))
      context.inputs[name] = given[name] ?? fill(input.default, context);
    // Each job starts from a fresh checkout.
    fs.rmSync(workspace.path(`${context.inputs["working-directory"]}/.statecraft`), { recursive: true, force: true });
    let [failed, log] = [false, ""];
    for (const step of ACTION.runs.steps) {
      if (failed && !step.if?.includes("cancelled()")) continue;
      if (step.if && ["", "false"].includes(fill(step.if, context))) continue;
      let outputs = step.uses && actions[step.uses](fillAll(step.with, context), jobEnv);
      let succeeded = outputs !== false;
      if (step.run) {
        temp.write({ output: "", "step.sh": fill(step.run, context) });
        const env = { ...jobEnv, npm_config_offline: "true", ...fillAll(step.env, context) };
        const cwd = workspace.path(fill(step["working-directory"], context));
        const flags = ["--noprofile", "--norc", "-eo", "pipefail"];
        const { code, stdout, stderr } = await start(step.shell, [...flags, temp.path("step.sh")], { cwd, env }).done;
        log += stdout + stderr;
        [outputs, succeeded] = [readOutputs(temp.read("output")), code === 0];
      }
      if (step.id) context.steps[step.id] = { outputs };
      failed ||= !succeeded && !step["continue-on-error"];
    }
    const outputs = Object.entries<any>(ACTION.outputs).map(([name, { value }]) => [name, fill(value, context)]);
    return { failed, log, summary: summary(), commands: commandsIn(log), outputs: Object.fromEntries(outputs) };
  }
  const runner = { run, caches, artifacts, takesArtifacts: true };
  return runner;
}
