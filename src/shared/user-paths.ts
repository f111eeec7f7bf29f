import path from "node:path";

/** A path typed on Windows means the same file everywhere. */
export function withForwardSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

export function resolveUserPath(folder: string, typed: string): string {
  return path.resolve(folder, withForwardSlashes(typed));
}

/** As macOS and Windows compare names. */
export function mayBeSameFile(a: string, b: string): boolean {
  return a.normalize().toLowerCase() === b.normalize().toLowerCase();
}
