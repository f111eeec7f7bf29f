// Preloaded into a process to break its file operations on .statecraft, or on the paths that hold FAULT_IN.
// FAULT_AT picks the nth operation (or FAULT_ON a pattern of "name path"); FAULT is "kill" or an error code.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const { FAULT, FAULT_AT, FAULT_ON, FAULT_STAYS, FAULT_IN = ".statecraft" } = process.env;
let count = 0;

function maybeBreak(name, args) {
  const paths = args
    .slice(0, name === "rename" ? 2 : 1)
    .join(" ")
    .replaceAll("\\", "/");
  if (!paths.includes(FAULT_IN)) return;
  count++;
  const isDue = FAULT_STAYS ? count >= Number(FAULT_AT) : count === Number(FAULT_AT);
  if (!(FAULT_ON ? new RegExp(FAULT_ON).test(`${name} ${paths}`) : isDue)) return;
  fs.writeSync(2, "fault injected\n");
  if (FAULT === "kill") process.kill(process.pid, "SIGKILL");
  throw Object.assign(new Error(`${FAULT}: injected, ${name} '${args[0]}'`), { code: FAULT });
}

for (const name of ["mkdir", "writeFile", "rename", "unlink", "rm", "cp", "open", "readdir"]) {
  const original = fs.promises[name];
  fs.promises[name] = async (...args) => {
    maybeBreak(name, args);
    return original(...args);
  };
}
const { writeFileSync } = fs;
fs.writeFileSync = (...args) => {
  maybeBreak("writeFile", args);
  writeFileSync(...args);
};
syncBuiltinESMExports();
