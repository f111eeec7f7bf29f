import path from "node:path";
import type { Recorded } from "../pipeline/run-record.js";
import { plain } from "../shared/plain-text.js";
import { plural } from "../shared/plural.js";
import { listFlag, type RawFlags } from "./flags.js";
import { Progress } from "./progress.js";
import { toOptions } from "./scan.js";
import { untilStopped } from "./stoppable.js";
import { colors, indent, tell } from "./terminal.js";

const FIELDS_LISTED = 30;

function printRecorded({ folder, bytes, answers, pages, replaced, personal }: Recorded): void {
  const { changed, same, unvisited, pruned } = pages;
  const size = bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} kB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
  const news = changed === 0 ? "Nothing has changed." : same > 0 ? `${changed} of the pages changed.` : "";
  const where = plain(path.relative(process.cwd(), folder));
  tell(
    `\n${colors.green(`Recorded ${plural(answers, "answer")} for ${plural(changed + same, "page")}`)} in ${where} (${size}). ${news}`.trimEnd(),
  );
  if (pruned > 0) tell(`Removed ${plural(pruned, "page")} that no visit led to.`);
  if (unvisited > 0) tell(`It also has ${plural(unvisited, "page")} that no visit led to, which --prune removes.`);
  const fields = replaced.length > 0 ? `, and so are the fields ${plain(replaced.join(", "))}` : "";
  tell(
    `Cookies, tokens and passwords are replaced${fields}. ${colors.bold("The rest is real data:")} read it before you commit it.`,
  );
  if (personal.length === 0) return;
  const more = personal.length > FIELDS_LISTED ? `, and ${personal.length - FIELDS_LISTED} more` : "";
  tell(`${colors.yellow("These fields look personal:")} ${plain(personal.slice(0, FIELDS_LISTED).join(", "))}${more}`);
  tell("To make their values up, record again with --replace <field>, or list them in the config's recording.replace.");
}

export function recordCommand(url: string | undefined, flags: RawFlags): Promise<number> {
  const options = { ...toOptions(url, flags), replace: listFlag(flags, "replace"), prune: Boolean(flags.prune) };
  return untilStopped(async ({ signal }) => {
    const { runRecord } = await import("../pipeline/run-record.js");
    const progress = new Progress();
    if (url) tell("Finding the routes and their data…");
    const onProgress = progress.update.bind(progress);
    const recorded = await runRecord({ ...options, signal, onProgress, onExplored: progress.onExplored }).finally(() =>
      progress.clear(),
    );
    const { signIns, warnings, refused, pages } = recorded;
    for (const note of signIns) tell(plain(note));
    for (const warning of warnings) tell(`\n${colors.yellow("Warning:")} ${plain(warning)}`);
    if (pages.changed + pages.same > 0) printRecorded(recorded);
    if (refused.length === 0) return 0;
    tell(
      `\n${colors.red(`${plural(refused.length, "page")} did not get real data, and ${refused.length === 1 ? "was" : "were"} not recorded:`)}`,
    );
    for (const reason of refused) tell(indent(plain(reason), 2));
    tell("Check that the back end is running and that the login works, then record again.");
    return 1;
  }, "The recording is unchanged.");
}
