import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import path from "node:path";
import { StatecraftError } from "../shared/errors.js";

export async function installCommand(): Promise<number> {
  const manifest = createRequire(import.meta.url).resolve("playwright/package.json");
  const installer = spawn(process.execPath, [path.join(path.dirname(manifest), "cli.js"), "install", "chromium"], {
    stdio: ["ignore", "inherit", "pipe"],
  });
  let output = "";
  installer.stderr.setEncoding("utf8").on("data", (text: string) => (output += text));
  await once(installer, "close");
  if (installer.exitCode === 0) return 0;
  const cause =
    /Error: (.*)/.exec(output)?.[1] ?? `the installer ended with ${installer.exitCode ?? installer.signalCode}`;
  const hint = "Check the network or HTTPS_PROXY, or install Chromium, Chrome or Edge yourself: Statecraft finds them.";
  throw new StatecraftError("INSTALL_FAILED", `Could not download Chromium: ${cause}`, hint);
}
