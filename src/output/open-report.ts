import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { HTML_REPORT, OUTPUT_FOLDER } from "../report/output-paths.js";
import { messageOf, StatecraftError } from "../shared/errors.js";
import { windowsProgram } from "../shared/processes.js";
import { TIMED_OUT, within } from "../shared/time.js";
import { storedFile } from "./stored-scan.js";

/** Some openers stay alive with the browser that they started. One still running by then has worked. */
const OPENER_PATIENCE_MS = 2000;

/** Absolute paths only, so that nothing in the project or on PATH can stand in for the opener. */
function openerFor(platform: NodeJS.Platform, file: string): { command: string; args: string[] } {
  if (platform === "darwin") return { command: "/usr/bin/open", args: [file] };
  if (platform === "win32")
    return { command: windowsProgram("rundll32.exe"), args: ["url.dll,FileProtocolHandler", file] };
  const elsewhere = ["/usr/local/bin/xdg-open", "/run/current-system/sw/bin/xdg-open"];
  const command = ["/usr/bin/xdg-open", ...elsewhere].find((opener) => existsSync(opener)) ?? "/usr/bin/xdg-open";
  return { command, args: [file] };
}

export async function openInBrowser(file: string, url: string): Promise<void> {
  const { command, args } = openerFor(process.platform, file);
  try {
    const opener = spawn(command, args, { stdio: "ignore", detached: true });
    opener.unref();
    const outcome = await within(OPENER_PATIENCE_MS, once(opener, "exit"));
    if (outcome !== TIMED_OUT && opener.exitCode !== 0) {
      throw new Error(`it ended with ${opener.exitCode ?? opener.signalCode}`);
    }
  } catch (cause) {
    const message = `Could not open ${file} with ${command}: ${messageOf(cause)}.`;
    throw new StatecraftError("OPEN_FAILED", message, `Open it in a browser: ${url}`, { cause });
  }
}

/** Opens the last HTML report in the default browser, and gives its path. */
export async function openReport(options: { cwd?: string } = {}): Promise<string> {
  const cwd = path.resolve(options.cwd ?? ".");
  const file = storedFile(path.join(cwd, OUTPUT_FOLDER), HTML_REPORT);
  await openInBrowser(file, pathToFileURL(file).href);
  return file;
}
