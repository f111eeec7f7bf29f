// Makes sure that a browser is there and that the example is built.
import { execFileSync } from "node:child_process";
import { findBrowser } from "../src/engine/browser/find-browser.js";
import { runNode, runNpm } from "./run.js";

function installBrowser(): void {
  try {
    runNode(["dist/src/bin.js", "install"], { timeout: 300_000 });
  } catch (error) {
    if (process.getuid?.() !== 0) throw error;
    console.error("The download failed. Installing Debian's headless Chromium instead.");
    execFileSync("apt-get", ["update"], { stdio: "inherit" });
    execFileSync("apt-get", ["install", "-y", "chromium-headless-shell", "fonts-liberation"], { stdio: "inherit" });
  }
}

await findBrowser({ headed: false }).catch(installBrowser);

runNpm(["install", "--no-save", "--include=dev", "--ignore-scripts"], { cwd: "example" });
runNpm(["run", "build"], { cwd: "example", env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" } });
