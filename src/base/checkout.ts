// Writes a commit's files into a folder of their own. A `git worktree` would leave an entry in the user's repository.
import fs from "node:fs/promises";
import path from "node:path";
import { digest } from "../shared/digest.js";
import { StatecraftError } from "../shared/errors.js";
import { entryAt } from "../shared/real-paths.js";
import { git, gitsWords } from "./git.js";

/** A build may ask git for its version, so the copy is a repository too, which borrows the objects. */
async function borrowRepository(root: string, commit: string, target: string): Promise<void> {
  const pathOf = async (name: string): Promise<string> =>
    path.resolve(root, await git(root, ["rev-parse", "--git-path", name]));
  const format = commit.length > 40 ? ["--object-format=sha256"] : [];
  await git(target, ["init", "--quiet", "--template=", ...format]);
  const own = (name: string): string => path.join(target, ".git", name);
  await fs.writeFile(own("objects/info/alternates"), `${await pathOf("objects")}\n`);
  const shallow = await pathOf("shallow");
  if (entryAt(shallow)) await fs.copyFile(shallow, own("shallow"));
  await fs.writeFile(own("HEAD"), `${commit}\n`);
  await fs.writeFile(
    own("packed-refs"),
    `${await git(root, ["for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"])}\n`.trimStart(),
  );
}

async function writeTree(root: string, commit: string, target: string, signal: AbortSignal | undefined): Promise<void> {
  await fs.mkdir(target, { recursive: true });
  await borrowRepository(root, commit, target);
  // Through the user's repository, which has the filters of LFS and can fetch what a partial clone lacks.
  const settings = [
    "sparseCheckout=false",
    "splitIndex=false",
    "fsmonitor=false",
    "longpaths=true",
    `hooksPath=${path.join(target, ".git", "hooks")}`,
  ].flatMap((each) => ["-c", `core.${each}`]);
  const env = { GIT_INDEX_FILE: path.join(target, ".git", "index") };
  await git(
    root,
    [...settings, `--work-tree=${target}`, "read-tree", "--reset", "-u", "--no-recurse-submodules", commit],
    { env, signal },
  );
  const listed = await git(root, ["ls-tree", "-r", "-z", commit], { signal });
  for (const [, pinned = "", folder = ""] of listed.matchAll(/(?:^|\0)160000 commit (\w+)\t([^\0]*)/g))
    if (entryAt(path.join(root, folder, ".git")))
      await writeTree(path.join(root, folder), pinned, path.join(target, folder), signal);
}

export async function checkOut(
  root: string,
  commit: string,
  target: string,
  signal: AbortSignal | undefined,
): Promise<void> {
  await writeTree(root, commit, target, signal).catch((error: unknown) => {
    signal?.throwIfAborted();
    const message = `Could not check out ${commit.slice(0, 7)}: ${gitsWords(error)}`;
    throw new StatecraftError("BASE_FAILED", message, "Check that the repository and its submodules have that commit.");
  });
}

/** What git does not track, each folder as a whole, relative to `root`. */
export async function listUntracked(root: string): Promise<string[]> {
  const listed = await git(root, ["ls-files", "--others", "--directory", "-z"]);
  return listed
    .split("\0")
    .filter(Boolean)
    .map((name) => name.replace(/\/$/, ""));
}

/** A dev server needs these. Nothing else that is untracked comes along: it may be a build of the new code. */
async function readVariables(root: string, untracked: string[]): Promise<[string, Buffer][]> {
  const names = untracked.filter((each) => /^(\.env(\..*)?|\.npmrc|\.dev\.vars)$/.test(path.basename(each)));
  // One may be a folder, such as Python's.
  const contents = await Promise.all(names.map((name) => fs.readFile(path.join(root, name)).catch(() => undefined)));
  return names.flatMap((name, index) => (contents[index] ? [[name, contents[index]] as [string, Buffer]] : []));
}

/** Of the environment, those that bundlers put into a page. Most others differ in each run of a CI job. */
export async function digestOfVariables(root: string): Promise<string> {
  const bundled = Object.entries(process.env).filter(([name]) =>
    /^(VITE|REACT_APP|VUE_APP|NG_APP|NUXT|GATSBY|STORYBOOK|(\w+_)?PUBLIC)_|^NODE_ENV$/.test(name),
  );
  return digest([await readVariables(root, await listUntracked(root)), bundled.map(String).toSorted()].join());
}

export async function copyVariables(root: string, target: string, untracked: string[]): Promise<void> {
  for (const [name, content] of await readVariables(root, untracked)) {
    const file = path.join(target, name);
    if (entryAt(path.dirname(file)) && !entryAt(file)) await fs.writeFile(file, content);
  }
}
