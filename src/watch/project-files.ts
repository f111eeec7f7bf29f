import { once } from "node:events";
import path from "node:path";
import { watch } from "chokidar";

/** Tools and editors write these. A variables file is the one hidden file that an app reads. */
const NOT_THE_PROJECTS = /^(node_modules|__pycache__|\.(?!env|storybook).*)$|\.(log|pid|tmp|swp|tsbuildinfo)$|~$/;

export interface ProjectFiles {
  add(folders: string[]): void;
  close(): Promise<void>;
}

/** `ownFiles` are those that a scan writes outside its folder. */
export async function watchProjectFiles(
  folder: string,
  ownFiles: string[],
  listener: { onChange(file: string): void; onError(error: unknown): void },
): Promise<ProjectFiles> {
  const roots = new Set([folder]);
  const watcher = watch(folder, {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    atomic: false,
    ignored: (file) =>
      !roots.has(path.resolve(file)) &&
      (NOT_THE_PROJECTS.test(path.basename(file)) || ownFiles.includes(path.resolve(file))),
  });
  for (const event of ["add", "change", "unlink"] as const) watcher.on(event, (file) => listener.onChange(file));
  watcher.on("error", (error) => listener.onError(error));
  await once(watcher, "ready").catch(() => {});
  return {
    add(folders): void {
      const isCovered = (other: string): boolean =>
        [...roots].some((root) => (other + path.sep).startsWith(root + path.sep));
      for (const other of folders) if (!isCovered(other) && roots.add(other)) watcher.add(other);
    },
    close: () => watcher.close(),
  };
}
