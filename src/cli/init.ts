import { assertCanCreate, createFiles, STARTER_CONFIG, starterFiles, type NewFile } from "../config/init.js";
import { configSource, pageSettingLines } from "../config/write-config.js";
import type { ScanOptions } from "../pipeline/input/options.js";
import { StatecraftError } from "../shared/errors.js";
import { plain } from "../shared/plain-text.js";
import { printDecisions } from "./decisions.js";
import { listFlag, numberFlag, textFlag, type RawFlags } from "./flags.js";
import { Progress } from "./progress.js";
import { untilStopped } from "./stoppable.js";
import { tell } from "./terminal.js";

async function discoveredFiles(options: ScanOptions): Promise<NewFile[]> {
  assertCanCreate(process.cwd(), [STARTER_CONFIG]);
  const { lookAhead } = await import("../pipeline/look-ahead.js");
  const progress = new Progress();
  const { config, decisions, warnings, signIns } = await lookAhead({
    ...options,
    onExplored: progress.onExplored,
  }).finally(() => progress.clear());
  for (const note of signIns) tell(plain(note));
  printDecisions({ leftOut: decisions.leftOut, unexplored: decisions.unexplored });
  for (const warning of warnings) tell(`Warning: ${plain(warning)}`);
  return [{ path: STARTER_CONFIG, content: configSource(config, options.storageState, pageSettingLines(options)) }];
}

export function initCommand(url: string | undefined, flags: RawFlags): Promise<number> {
  const options = {
    url,
    maxRoutes: numberFlag(flags, "maxRoutes"),
    storageState: textFlag(flags, "storageState"),
    explore: flags.explore ? true : undefined,
    hide: listFlag(flags, "hide"),
    ignoreHTTPSErrors: Boolean(flags.ignoreHttpsErrors),
  };
  if (url === undefined && (options.maxRoutes ?? options.storageState ?? options.explore) !== undefined) {
    throw new StatecraftError(
      "USAGE",
      "--max-routes, --storage-state and --explore need a URL.",
      "Run `statecraft init <url>`.",
    );
  }
  return untilStopped(async ({ signal }) => {
    const files = await (url === undefined
      ? starterFiles(pageSettingLines(options))
      : discoveredFiles({ ...options, signal }));
    await createFiles(process.cwd(), files);
    for (const file of files) process.stdout.write(`Created ${file.path}\n`);
    const needsLogin = files.some(({ content }) => content.includes("process.env.STATECRAFT_PASSWORD"));
    const variables = needsLogin ? ", with the same name and password in the environment" : "";
    const first = url === undefined ? `Start your app, check baseURL in ${STARTER_CONFIG}, then run` : "Now run";
    process.stdout.write(`\n${first} \`statecraft scan\`${variables}.\n`);
    return 0;
  });
}
