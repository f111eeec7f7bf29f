import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import path from "node:path";
import { BROWSER_NAMES, BROWSER_TITLES } from "../shared/browsers.js";
import { StatecraftError } from "../shared/errors.js";
import { suggestion } from "../shared/schema-problems.js";

const OTHER_WAYS = {
  chromium: ", or install Chromium, Chrome or Edge yourself: Statecraft finds them",
  firefox: ", or install Firefox yourself: Statecraft finds it",
  webkit: "",
};

export async function installCommand(typed = "chromium"): Promise<number> {
  const name = BROWSER_NAMES.find((each) => each === typed);
  if (!name)
    throw new StatecraftError(
      "USAGE",
      `There is no browser "${typed}".${suggestion(typed, [...BROWSER_NAMES])}`,
      `Name one of: ${BROWSER_NAMES.join(", ")}.`,
    );
  const manifest = createRequire(import.meta.url).resolve("playwright/package.json");
  const installer = spawn(process.execPath, [path.join(path.dirname(manifest), "cli.js"), "install", name], {
    stdio: ["ignore", "inherit", "pipe"],
  });
  let output = "";
  installer.stderr.setEncoding("utf8").on("data", (text: string) => (output += text));
  await once(installer, "close");
  if (installer.exitCode === 0) return 0;
  const cause =
    /Error: (.*)/.exec(output)?.[1] ?? `the installer ended with ${installer.exitCode ?? installer.signalCode}`;
  const hint = `Check the network or HTTPS_PROXY${OTHER_WAYS[name]}.`;
  throw new StatecraftError("INSTALL_FAILED", `Could not download ${BROWSER_TITLES[name]}: ${cause}`, hint);
}
