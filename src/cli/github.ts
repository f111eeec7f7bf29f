import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { planCache, readScanArguments, reportFile } from "../github/action.js";
import { annotationsOf, toWorkflowCommand, type Annotation } from "../github/annotations.js";
import { renderMessage } from "../github/message.js";
import { postComment } from "../github/post.js";
import { addToSummary, readPullRequest, readRun, setOutputs } from "../github/runner.js";
import { inWorkspace, readFolders } from "../github/workspace.js";
import { readLastScan } from "../output/stored-scan.js";
import type { FinishedScan } from "../report/records.js";
import { StatecraftError, toStatecraftError } from "../shared/errors.js";
import { plain } from "../shared/plain-text.js";
import { numberFlag, textFlag, type RawFlags } from "./flags.js";
import { exitCodeFor, onStopSignal } from "./signals.js";
import { printError, tell } from "./terminal.js";

interface Settings {
  name: string;
  comments: boolean;
  exitCode: number | undefined;
  reportURL: string | undefined;
}

function readSettings(flags: RawFlags): Settings {
  const [name = "", comment = "true", reportURL] = ["name", "comment", "reportUrl"].map((flag) =>
    textFlag(flags, flag),
  );
  if (!/^[\w.-]{0,64}$/.test(name)) {
    const hint = "Use at most 64 letters, digits, dots, dashes and underscores, such as web-app.";
    throw new StatecraftError("USAGE", `The name "${name}" cannot be part of a file's name and a cache's key.`, hint);
  }
  if (!/^(true|false)$/i.test(comment))
    throw new StatecraftError("USAGE", `"comment" is "${comment}".`, "Set it to true or false.");
  if (reportURL && !(/^https?:\/\//.test(reportURL) && URL.canParse(reportURL)))
    throw new StatecraftError("USAGE", "--report-url is not a URL.", "Give one that starts with https://.");
  return { name, comments: /^true$/i.test(comment), exitCode: numberFlag(flags, "exitCode"), reportURL };
}

function print(note: string | Annotation): void {
  if (typeof note === "string") return tell(note);
  const command = toWorkflowCommand({ ...note, title: plain(note.title), message: plain(note.message) });
  process.stdout.write(`${command}\n`);
}

function prepare({ name }: Settings): number {
  const folders = readFolders();
  setOutputs(planCache(name, readScanArguments(), inWorkspace(".", folders) ?? folders.cwd));
  return 0;
}

/** Only a scan that wrote the report's file has a verdict. What is in `.statecraft` may be from the cache. */
async function scan({ name }: Settings): Promise<number> {
  const report = reportFile(name);
  const args = [...process.execArgv, ...process.argv.slice(1, 2), "scan", "--html", report, ...readScanArguments()];
  fs.rmSync(report, { force: true });
  const child = spawn(process.execPath, args, { stdio: "inherit" });
  onStopSignal((signal) => child.kill(signal));
  await once(child, "close");
  const exitCode = child.exitCode ?? exitCodeFor(child.signalCode ?? "SIGKILL");
  if (exitCode <= 1 && !fs.existsSync(report)) {
    const hint = 'Look for an error above, and take flags such as --list and --help out of the input "args".';
    throw new StatecraftError("REPORT_NOT_FOUND", "The scan ended without a report.", hint);
  }
  setOutputs({ "exit-code": String(exitCode), report: exitCode <= 1 ? report : "" });
  return exitCode;
}

/** A scan that ends in an error leaves an earlier one's report in place. */
function readOwnScan(exitCode: number | undefined): FinishedScan | undefined {
  if (exitCode !== undefined && exitCode > 1) return undefined;
  try {
    return readLastScan(process.cwd());
  } catch (error) {
    printError(toStatecraftError(error));
    return undefined;
  }
}

async function publish({ name, comments, exitCode, reportURL }: Settings): Promise<number> {
  const [run, pullRequest, folders] = [readRun(), readPullRequest(), readFolders()];
  const own = readOwnScan(exitCode);
  const text = renderMessage({ scan: own, exitCode, name, reportURL, runURL: run.url, commit: pullRequest?.commit });
  if (own) annotationsOf(own, folders).forEach(print);
  try {
    if (!addToSummary(text))
      tell("Warning: This step's summary is full. Run `statecraft github` in a step of its own.");
  } finally {
    if (comments) print(await postComment(pullRequest, { run, name, text }));
  }
  // A missing report is an error, unless the scan has already ended in one.
  return own || (exitCode ?? 0) > 1 ? 0 : 2;
}

export async function githubCommand(step: string | undefined, flags: RawFlags): Promise<number> {
  const settings = readSettings(flags);
  if (step === undefined) return publish(settings);
  if (step === "prepare") return prepare(settings);
  if (step === "scan") return scan(settings);
  const hint = "Run `statecraft github` by itself. Its steps, prepare and scan, are for the action.";
  throw new StatecraftError("USAGE", `There is no step "${step}".`, hint);
}
