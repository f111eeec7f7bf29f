import { lstatSync, type Stats } from "node:fs";
import path from "node:path";

export function entryAt(file: string): Stats | undefined {
  return lstatSync(file, { throwIfNoEntry: false });
}

/**
 * Says what is wrong when a part of `relative` below `root` is a link or of the wrong kind.
 * Parts that do not exist yet are fine.
 */
export function findUnsafePart(root: string, relative: string, kind: "file" | "folder"): string | undefined {
  const parts = relative.split("/");
  let current = root;
  for (const [index, part] of parts.entries()) {
    current = path.join(current, part);
    const entry = entryAt(current);
    if (!entry) return undefined;
    if (entry.isSymbolicLink()) return `${current} is a symbolic link.`;
    const wantsFile = kind === "file" && index === parts.length - 1;
    if (wantsFile && !entry.isFile()) return `${current} is not a regular file.`;
    if (!wantsFile && !entry.isDirectory()) return `${current} is not a folder.`;
  }
  return undefined;
}
