import { chmodSync, cpSync, rmSync } from "node:fs";
import { runNode } from "./run.js";

rmSync("dist", { recursive: true, force: true });
runNode(["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"]);
cpSync("templates", "dist/templates", { recursive: true, filter: (source) => !source.endsWith(".ts") });
chmodSync("dist/src/bin.js", 0o755);
