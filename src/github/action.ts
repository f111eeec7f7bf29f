// What action.yml's steps need worked out: the scan's arguments, its cache and its report's file.
import path from "node:path";
import { ARTIFACTS_FOLDER, JSON_REPORT, OUTPUT_FOLDER } from "../report/output-paths.js";
import { StatecraftError } from "../shared/errors.js";
import { countVariable, variable } from "./runner.js";

/** What each flag reads from an earlier scan. The rest of the folder, such as a login's picture, stays out of the cache. */
const KEPT_FOR = {
  "--changed": [ARTIFACTS_FOLDER, path.posix.dirname(JSON_REPORT)],
  "--against": [`${OUTPUT_FOLDER}/base`],
};

/** Splits at white space outside quotes. Nothing is expanded, and a backslash is plain, as Windows paths need. */
export function splitArguments(text: string): string[] {
  const words: string[] = text.match(/(?:[^\s"']|"[^"]*"|'[^']*')+|["']/g) ?? [];
  const unclosed = words.find((word) => word === '"' || word === "'");
  if (unclosed) {
    const hint = "Close it. To pass a quote itself, put it between quotes of the other kind.";
    throw new StatecraftError("USAGE", `The input "args" has a ${unclosed} that is never closed.`, hint);
  }
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

function hasFlag(args: string[], flag: string): boolean {
  return args.some((arg) => arg.split("=")[0] === flag);
}

/** From a variable, since a command line would pass through a shell. */
export function readScanArguments(): string[] {
  const args = splitArguments(process.env.STATECRAFT_ARGS ?? "");
  if (!hasFlag(args, "--html")) return args;
  const hint = 'Take it out. The action\'s output "report" is the path of that file.';
  throw new StatecraftError("USAGE", 'The input "args" has --html, which the action sets itself.', hint);
}

/** The file's name becomes the artifact's, and a re-run must not take that of an earlier attempt. */
export function reportFile(name: string): string {
  const attempt = countVariable("GITHUB_RUN_ATTEMPT");
  const parts = ["statecraft", name, attempt > 1 && `attempt-${attempt}`].filter(Boolean);
  return path.join(variable("RUNNER_TEMP"), `${parts.join("-")}.html`);
}

/** `folder` is the working directory from the workspace. Gives no paths if the scan reads nothing of an earlier one. */
export function planCache(name: string, args: string[], folder: string): Record<string, string> {
  const kept = Object.entries(KEPT_FOR).flatMap(([flag, paths]) => (hasFlag(args, flag) ? paths : []));
  // No name has a slash, so one job's prefix never matches another's key.
  const prefix = `statecraft/${name}/${variable("RUNNER_OS")}-${variable("RUNNER_ARCH")}/`;
  return {
    "cache-paths": kept.map((each) => path.posix.join(folder, each)).join("\n"),
    "cache-prefix": prefix,
    // A cache is never overwritten, and a re-run has the same id.
    "cache-key": `${prefix}${countVariable("GITHUB_RUN_ID")}-${countVariable("GITHUB_RUN_ATTEMPT")}`,
  };
}
