// Writes what follows from the checks' modules: their public type, and their table in the docs.
// With --check it writes nothing, and fails if either is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { CHECKS } from "../workers/checks/registry.js";

const checks = CHECKS.toSorted((a, b) => (a.id < b.id ? -1 : 1));

const BY_EFFECT = '"fail" where the picture is one of something else, and otherwise "warn"';
const TABLE_NOTES = { off: " Off by default.", warn: "", "by effect": " [May fail](#a-picture-of-something-else)." };

function typeSource(): string {
  const keys = checks.map(
    ({ id, firesWhen, defaultLevel }) =>
      `/** ${firesWhen} Default: ${defaultLevel === "by effect" ? BY_EFFECT : `"${defaultLevel}"`}. */\n"${id}"?: CheckLevel | undefined;`,
  );
  return [
    "// Written by `npm run format` from workers/checks/.",
    'export type CheckLevel = "off" | "warn" | "fail";\n',
    `export interface StatecraftChecks {\n${keys.join("\n")}\n}`,
  ].join("\n");
}

function withTable(page: string): string {
  const rows = checks.map(
    ({ id, firesWhen, defaultLevel }) => `| \`${id}\` | ${firesWhen}${TABLE_NOTES[defaultLevel]} |\n`,
  );
  return page.replace(/^(\| Check +\| Fires when.*\n.*\n)(\|.*\n)*/m, (_, head: string) => head + rows.join(""));
}

const GENERATED: Record<string, (current: string) => string> = {
  "src/config/types/checks.ts": typeSource,
  "docs/checks.md": withTable,
};

for (const [filepath, generate] of Object.entries(GENERATED)) {
  const current = readFileSync(filepath, "utf8");
  const wanted = await format(generate(current), { ...(await resolveConfig(filepath)), filepath });
  if (wanted === current) continue;
  if (process.argv.includes("--check")) throw new Error(`${filepath} is out of date. Run \`npm run format\`.`);
  writeFileSync(filepath, wanted);
}
