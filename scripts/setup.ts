// Makes sure that Chromium and Firefox are there and that the example is built.
import { execFileSync } from "node:child_process";
import { findBrowser, findOtherBrowser } from "../src/engine/browser/find-browser.js";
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

/** Where it can, it takes Debian's: a stock Firefox needs the bridge, and so tests the most. */
function installFirefox(): void {
  if (process.getuid?.() !== 0) return runNode(["dist/src/bin.js", "install", "firefox"], { timeout: 300_000 });
  execFileSync("apt-get", ["update"], { stdio: "inherit" });
  execFileSync("apt-get", ["install", "-y", "--no-install-recommends", "firefox-esr"], { stdio: "inherit" });
}

await findBrowser({ headed: false }).catch(installBrowser);
try {
  findOtherBrowser("firefox");
} catch {
  installFirefox();
}

runNpm(["install", "--no-save", "--include=dev", "--ignore-scripts"], { cwd: "example" });
runNpm(["run", "build"], { cwd: "example", env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" } });
