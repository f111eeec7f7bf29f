// Asks git, and changes nothing in the user's repository.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import which from "which";
import { quoteArgument } from "../report/commands.js";
import { redactText } from "../report/redact.js";
import { StatecraftError } from "../shared/errors.js";

/** The commit that the working tree is compared with. */
export interface BaseCommit {
  /** As the user typed it. */
  ref: string;
  commit: string;
  /** The top of the working tree. */
  root: string;
}

/** A hook or an alias sets these, and they would lead every command back to the user's repository. */
const REPOSITORY_VARIABLE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;

export function nameBase({ ref, commit }: BaseCommit): string {
  return `${ref} at ${commit.slice(0, 7)}`;
}

export function withoutRepository(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name)));
}

export async function git(
  cwd: string,
  args: string[],
  more: { env?: NodeJS.ProcessEnv; signal?: AbortSignal | undefined } = {},
): Promise<string> {
  const env = { ...withoutRepository(), GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", ...more.env };
  const program = await which("git", { nothrow: true });
  if (!program)
    throw new StatecraftError(
      "BASE_FAILED",
      "--against with a ref needs git, which is not on the PATH.",
      "Install git.",
    );
  const { stdout } = await promisify(execFile)(program, args, {
    cwd,
    env,
    signal: more.signal,
    maxBuffer: 2 ** 28,
    windowsHide: true,
  });
  return stdout.replace(/\r?\n$/, "");
}

export function gitsWords(error: unknown): string {
  return redactText(((error as { stderr?: string }).stderr ?? String(error)).trim());
}

async function ask(cwd: string, ...args: string[]): Promise<string | undefined> {
  return git(cwd, args).catch((error: unknown) =>
    error instanceof StatecraftError ? Promise.reject(error) : undefined,
  );
}

/** A clone of one branch does not fetch another unless it is named. */
async function fetchCommand(root: string, ref: string, isShallow: boolean): Promise<string> {
  const remotes = (await ask(root, "remote"))?.split("\n").filter(Boolean) ?? [];
  const remote = [...remotes, "origin"].find((name) => ref.startsWith(`${name}/`));
  const branch = ref.slice(remote ? remote.length + 1 : 0).replace(/[~^].*/, "");
  const isBranch = !/^(HEAD|[\da-f]{7,})$/.test(branch);
  const wanted = isBranch ? [`+refs/heads/${branch}:refs/${remote ? `remotes/${remote}` : "heads"}/${branch}`] : [];
  const args = ["git", "fetch", ...(isShallow ? ["--unshallow"] : []), remote ?? remotes[0] ?? "origin", ...wanted];
  return args.map((arg) => quoteArgument(arg)).join(" ");
}

export async function findBase(folder: string, ref: string): Promise<BaseCommit> {
  const root = await git(folder, ["rev-parse", "--show-toplevel"]).catch((error: unknown) => {
    if (error instanceof StatecraftError) throw error;
    const message = `--against "${redactText(ref)}" is no URL, and git finds no repository at ${folder}: ${gitsWords(error)}`;
    throw new StatecraftError(
      "USAGE",
      message,
      "Give a URL that starts with http:// or https://, or run this in a git repository.",
    );
  });
  const named = await ask(root, "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
  const commit = named && (await ask(root, "merge-base", "HEAD", named));
  if (commit) return { ref, commit, root };
  const isShallow = (await ask(root, "rev-parse", "--is-shallow-repository")) === "true";
  const mend = `run: ${await fetchCommand(root, ref, isShallow)}`;
  if (isShallow) {
    const message = `This clone is shallow, and does not reach the commit where the branch left ${redactText(ref)}.`;
    throw new StatecraftError("BASE_FAILED", message, `With actions/checkout, set fetch-depth: 0. Elsewhere, ${mend}`);
  }
  if (named)
    throw new StatecraftError(
      "BASE_FAILED",
      `HEAD and ${ref} have no commit in common.`,
      "Name the branch that this one will be merged into.",
    );
  const hint = `A URL starts with http:// or https://. For a branch that is not fetched yet, ${mend}`;
  throw new StatecraftError(
    "USAGE",
    `--against "${redactText(ref)}" is neither a URL nor a ref of this repository.`,
    hint,
  );
}
