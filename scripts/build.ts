import { chmodSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { reportSchema } from "../src/contracts/report.js";
import { runNode } from "./run.js";

rmSync("dist", { recursive: true, force: true });
runNode(["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"]);
cpSync("templates", "dist/templates", { recursive: true, filter: (source) => !source.endsWith(".ts") });
chmodSync("dist/src/bin.js", 0o755);

const schema = { title: "Statecraft report", ...toJsonSchema(reportSchema) };
writeFileSync("dist/report.schema.json", `${JSON.stringify(schema, null, 2)}\n`);
