// Gives the base's checkout its packages: the working tree's if the lockfile is the same, or else by installing them.
import { constants, readFileSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { runGuarded } from "../engine/web-server/guarded.js";
import { redactText } from "../report/redact.js";
import { StatecraftError } from "../shared/errors.js";
import { entryAt } from "../shared/real-paths.js";
import { withoutRepository } from "./git.js";

/** A dev server's caches are of the new code, and a hard link would let the base write into them. */
const CACHE = /^\.(cache|vite.*|tmp|astro|angular|nuxt|nitro|svelte-kit)$/;
const INSTALLS: Record<string, (folder: string) => string> = {
  "pnpm-lock.yaml": () => "pnpm install --frozen-lockfile",
  "yarn.lock": (folder) =>
    `yarn install ${textOf(folder, "yarn.lock")?.includes("__metadata:") ? "--immutable" : "--frozen-lockfile"}`,
  "bun.lock": () => "bun install --frozen-lockfile",
  "bun.lockb": () => "bun install --frozen-lockfile",
  "npm-shrinkwrap.json": () => "npm ci --include=dev",
  "package-lock.json": () => "npm ci --include=dev",
};

export interface Copy {
  /** The working tree, and the base's checkout. */
  root: string;
  target: string;
  signal: AbortSignal | undefined;
  onNote: (text: string) => void;
}

function textOf(folder: string, name: string): string | undefined {
  const file = path.join(folder, name);
  return entryAt(file) && readFileSync(file, "latin1").replaceAll("\r\n", "\n");
}

function declaredIn(folder: string): string {
  const manifest = textOf(folder, "package.json") ?? "";
  return (
    manifest
      .match(/"(\w*[dD]ependencies|workspaces)"\s*:\s*(\{\s*"[^}]*|\[[^\]]*)/g)
      ?.join()
      .replace(/\s/g, "") ?? ""
  );
}

/** A link to one of the project's own packages must lead to the base's, or both sides would run the new code. */
async function copyLink(from: string, to: string, { root, target }: Copy): Promise<void> {
  const destination = path.resolve(path.dirname(from), await fs.readlink(from));
  const inside = path.relative(root, destination);
  const moved = inside.split(path.sep)[0] === ".." || path.isAbsolute(inside) ? destination : path.join(target, inside);
  const isFolder = (await fs.stat(from).catch(() => undefined))?.isDirectory();
  // Windows lets anybody make a junction.
  await fs.symlink(moved, to, isFolder ? "junction" : "file");
}

async function linkFolder(from: string, to: string, copy: Copy): Promise<void> {
  copy.signal?.throwIfAborted();
  await fs.mkdir(to, { recursive: true });
  const isTop = path.basename(from) === "node_modules";
  const entries = (await fs.readdir(from, { withFileTypes: true })).filter(({ name }) => !(isTop && CACHE.test(name)));
  const linking = entries.map(async (entry) => {
    const [source, made] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isSymbolicLink()) return copyLink(source, made, copy);
    if (!entry.isFile()) return undefined;
    const copyFile = (): Promise<void> => fs.copyFile(source, made, constants.COPYFILE_FICLONE);
    // A package manager rewrites its own notes in place, and no link crosses to another disk.
    return isTop ? copyFile() : fs.link(source, made).catch(copyFile);
  });
  await Promise.all(linking);
  for (const { name } of entries.filter((entry) => entry.isDirectory()))
    await linkFolder(path.join(from, name), path.join(to, name), copy);
}

async function install(command: string, folder: string, { signal, onNote }: Copy): Promise<void> {
  onNote(`The base has other dependencies. Running \`${command}\` there…`);
  const { code, output } = await runGuarded(command, folder, withoutRepository(), signal);
  signal?.throwIfAborted();
  if (code === 0) return;
  const message = `\`${command}\` ended with code ${code} in the base's checkout. Its last output:\n${redactText(output).trim() || "(none)"}`;
  throw new StatecraftError(
    "BASE_FAILED",
    message,
    "Check that this package manager is on the PATH and can reach its registry.",
  );
}

/** `folders` are those where the servers run, and `installed` the working tree's node_modules, all relative to the root. */
export async function provideDependencies(copy: Copy, folders: string[], installed: string[]): Promise<void> {
  const { root, target } = copy;
  const upwards = (folder: string): string[] =>
    folder === "." || folder === "" ? ["."] : [folder, ...upwards(path.dirname(folder))];
  const lockIn = (folder: string): string | undefined =>
    Object.keys(INSTALLS).find((name) => entryAt(path.join(target, folder, name)));
  const projectOf = (folder: string): string =>
    upwards(folder).find(lockIn) ?? upwards(folder).findLast((each) => declaredIn(path.join(target, each))) ?? ".";
  // A command may go on into a folder that has a lockfile of its own.
  const homes = installed.map((each) => path.dirname(each)).filter((home) => entryAt(path.join(target, home)));
  const isBelowServer = (home: string): boolean => folders.some((folder) => upwards(home).includes(folder));
  for (const project of new Set([...folders, ...homes.filter(isBelowServer)].map(projectOf))) {
    const [own, base, lock] = [path.join(root, project), path.join(target, project), lockIn(project)];
    const members = homes.filter((home) => projectOf(home) === project);
    const isSame = lock ? textOf(own, lock) === textOf(base, lock) : declaredIn(own) === declaredIn(base);
    // Yarn's Plug'n'Play has no folder to take over.
    if (!isSame || entryAt(path.join(own, ".pnp.cjs"))) {
      if (lock ?? declaredIn(base))
        await install(INSTALLS[lock ?? ""]?.(base) ?? "npm install --include=dev", base, copy);
      continue;
    }
    for (const home of members)
      await linkFolder(path.join(root, home, "node_modules"), path.join(target, home, "node_modules"), copy);
  }
}
