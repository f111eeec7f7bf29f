import { cac, type CAC, type Command } from "cac";
import { redactText } from "../report/redact.js";
import { messageOf, StatecraftError, toStatecraftError } from "../shared/errors.js";
import { withoutUserInfo } from "../shared/schema-problems.js";
import { ownVersion } from "../shared/version.js";
import { finishProcess, guardExit } from "./exit.js";
import { protectValues, type RawFlags } from "./flags.js";
import { guardRunnerLog, printError } from "./terminal.js";

const USAGE_HINT = "Run `statecraft --help` to see the commands, or `statecraft <command> --help` for its options.";

function withFilters(command: Command): Command {
  for (const kind of ["route", "state", "viewport", "theme"])
    command.option(`--${kind} <id>`, `Only this ${kind} (repeatable)`);
  return command.option(
    "--mode <id>",
    'Only this mode, or "plain". With a URL, add this mode, such as firefox or rtl (repeatable)',
  );
}

/** What `init` takes too, and writes into the config. */
function withPageOptions(command: Command): Command {
  return command
    .option("--hide <selector>", "Take what this CSS selector matches out of the pages (repeatable)")
    .option("--ignore-https-errors", "Accept any certificate, also from a host that is not this machine");
}

/** What says which pages are visited, and how. */
function withVisitOptions(command: Command): Command {
  return withPageOptions(withFilters(command))
    .option("--max-routes <count>", "With a URL, find at most this many routes (default: 20, or all of a Storybook)")
    .option("--explore", "Find more states: open dialogs, menus and tabs, and submit forms empty")
    .option("--sweep", "Also look for layout defects between the viewports, from 320 to 1,920 px")
    .option("--config <file>", "The config to use, relative to the working directory")
    .option("--base-url <url>", "Scan this address instead of the config's baseURL")
    .option("--workers <count>", "Cells to capture at a time (default: the cores available, at most 8)")
    .option(
      "--isolation <kind>",
      "A load for each cell (context, the default), or one that a state's cells share (state)",
    )
    .option("--storage-state <file>", "Sign every cell in with this Playwright storage state")
    .option("--connect <ws-url>", "Use the browser of a Playwright server")
    .option("--headed", "Show the browser");
}

/** What `scan` and `watch` both take. */
function withScanOptions(command: Command): Command {
  return withVisitOptions(command)
    .option("--replay", "Answer data requests from what `record` stored. --no-replay overrides the config")
    .option(
      "--against <url-or-ref>",
      "Take the baselines and the known findings from another deployment, or from a git ref",
    )
    .option("--strict", "Fail a cell for any finding")
    .option("--fail-on-new", "Fail for any finding that approve has not accepted, and for none that it has");
}

function withOutputs(command: Command): Command {
  return command
    .option("--json", "Print the report on stdout")
    .option("--ndjson", "Print one execution a line on stdout, in matrix order")
    .option("--junit <file>", "Also write JUnit XML")
    .option("--markdown <file>", "Also write a summary for a CI job or a comment")
    .option("--html <file>", "Also write the report as one file, with its pictures inside")
    .option("--open", "Open the report afterwards");
}

// Commands load on demand, so that --help and --version answer at once.
function defineCommands(): CAC {
  const cli = cac("statecraft");
  withPageOptions(cli.command("init [url]", "Write a starter config, or one with the routes found at a URL"))
    .option("--max-routes <count>", "Find at most this many routes (default: 20)")
    .option("--explore", "Also write the dialogs, menus, tabs and forms that using the pages finds")
    .option("--storage-state <file>", "Sign in with this Playwright storage state")
    .action(async (url: string | undefined, flags: RawFlags) => (await import("./init.js")).initCommand(url, flags));
  const scan = cli.command(
    "scan [url]",
    "Capture every route, state, viewport and theme of the config, or of the app or Storybook at a URL",
  );
  withOutputs(withScanOptions(scan))
    .option("--changed", "Capture only the cells whose inputs have changed, and carry the rest over")
    .option("--failed", "Capture only what failed last time, and carry the rest over")
    .option("--cause <id>", "Capture only the cells of this cause, and carry the rest over (repeatable)")
    .option("--keep", "Capture only what the filters choose, and carry the rest over")
    .option("--trace", "Keep a Playwright trace of each failed cell. Traces hold headers, cookies and bodies")
    .option("--shard <part>", "Capture one part of the matrix, such as 2/5")
    .option("--list", "Print the cells, and capture and write nothing")
    .action(async (url: string | undefined, flags: RawFlags) => (await import("./scan.js")).scanCommand(url, flags));
  withScanOptions(
    cli.command("watch [url]", "After every save, capture what has changed, and say what is fixed and new"),
  )
    .option("--open", "Open the report, which then follows along")
    .action(async (url: string | undefined, flags: RawFlags) => (await import("./watch.js")).watchCommand(url, flags));
  withVisitOptions(
    cli.command("record [url]", "Store the back end's answers in statecraft/recording, for scan --replay"),
  )
    .option("--replace <field>", "Make up the values of this field, such as email or user.phone (repeatable)")
    .option("--prune", "Also remove the recorded pages that were not visited")
    .action(async (url: string | undefined, flags: RawFlags) =>
      (await import("./record.js")).recordCommand(url, flags),
    );
  cli
    .command(
      "review [report]",
      "Accept or reject causes in the last report, or in one from CI: a file, a zip or a folder",
    )
    .option("--config <file>", "The config beside which approvals go (default: the scan's)")
    .option("--no-open", "Only print the address")
    .action(async (report: string | undefined, flags: RawFlags) =>
      (await import("./review.js")).reviewCommand(report, flags),
    );
  withFilters(cli.command("approve", "Store the last scan's pictures as baselines, and its findings as known"))
    .option("--cause <id>", "Only this finding or visual change (repeatable)")
    .option("--from <report>", "Take a report from CI in place of the last scan: a file, a zip or a folder")
    .option("--findings", "Only the findings, and no picture")
    .option("--config <file>", "The config beside which they go (default: the last scan's)")
    .option("--prune", "Also remove the baselines that the config no longer has")
    .action(async (flags: RawFlags) => (await import("./approve.js")).approveCommand(flags));
  withOutputs(
    cli.command("merge <...folders>", "Publish one report from the .statecraft folders of all shards"),
  ).action(async (folders: string[], flags: RawFlags) => (await import("./merge.js")).mergeCommand(folders, flags));
  cli
    .command("github [step]", "In a GitHub Actions job, write the last scan's summary, annotations and comment")
    .option("--exit-code <code>", "How the scan ended. Above 1, the last report is not taken for this run's")
    .option("--report-url <url>", "Link to this uploaded report")
    .option("--name <name>", "Keep this scan's comment apart from the workflow's others")
    .option("--comment <true-or-false>", "Whether to comment on the pull request (default: true)")
    .action(async (step: string | undefined, flags: RawFlags) =>
      (await import("./github.js")).githubCommand(step, flags),
    );
  cli
    .command("login <url>", "Sign in by hand in a window, and keep the session for later scans of that origin")
    .option("--config <file>", "Take the browser and the context from this config")
    .option("--ignore-https-errors", "Accept any certificate, also off loopback")
    .option("--forget", "Delete the saved session")
    .action(async (url: string, flags: RawFlags) => (await import("./login.js")).loginCommand(url, flags));
  withPageOptions(
    cli.command("mcp [url]", "Serve the tools scan, look, cause and verify to a coding agent, over stdio"),
  )
    .option("--cwd <folder>", "The project's folder, for a client that starts the server elsewhere")
    .option("--config <file>", "The config to use, relative to that folder")
    .option("--base-url <url>", "Scan this address instead of the config's baseURL")
    .option("--storage-state <file>", "Sign every cell in with this Playwright storage state")
    .option("--replay", "Answer data requests from what `record` stored. --no-replay overrides the config")
    .option("--workers <count>", "Cells to capture at a time (default: the cores available, at most 8)")
    .action(async (url: string | undefined, flags: RawFlags) => (await import("./mcp.js")).mcpCommand(url, flags));
  cli.command("open", "Open the last report").action(async () => (await import("./open.js")).openCommand());
  cli
    .command("install [browser]", "Download Playwright's build of chromium (the default), firefox or webkit")
    .action(async (browser: string | undefined) => (await import("./install.js")).installCommand(browser));
  return cli.help().version(ownVersion());
}

async function dispatch(args: string[]): Promise<number> {
  const cli = defineCommands();
  cli.parse(["node", "statecraft", ...protectValues(args, cli)], { run: false });
  if (cli.options.help || (cli.options.version && !cli.matchedCommand)) return 0;
  if (!cli.matchedCommand) {
    const message = args[0]
      ? `There is no command "${redactText(withoutUserInfo(args[0]))}".`
      : "Name a command: init, scan, watch, record, review, approve, merge, github, login, mcp, open or install.";
    throw new StatecraftError("USAGE", message, USAGE_HINT);
  }
  try {
    return cli.runMatchedCommand() as Promise<number>;
  } catch (error) {
    throw new StatecraftError("USAGE", `${redactText(messageOf(error))}.`, USAGE_HINT);
  }
}

export async function main(args: string[]): Promise<void> {
  guardExit();
  guardRunnerLog();
  const exitCode = await dispatch(args).catch((error: unknown) => {
    printError(toStatecraftError(error));
    return 2;
  });
  finishProcess(exitCode);
}
