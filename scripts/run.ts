import { execFileSync, type ExecFileSyncOptions } from "node:child_process";

export function runNode(args: string[], options: ExecFileSyncOptions = {}): void {
  execFileSync(process.execPath, args, { stdio: "inherit", ...options });
}

/** Runs the npm that started this script, which needs no shell on Windows. */
export function runNpm(args: string[], options: ExecFileSyncOptions = {}): void {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Start this script with `npm run`.");
  runNode([npm, ...args], options);
}
