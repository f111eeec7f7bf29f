// Stands in for `scan --html <file>`.
const at = process.argv.indexOf("--html");
if (at > 0) {
  const [, file] = process.argv.splice(at, 2);
  const scans = !process.argv.includes("--list");
  process.on("exit", (code) => scans && code <= 1 && require("node:fs").writeFileSync(file, "<!doctype html>"));
}
