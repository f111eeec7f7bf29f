// Reads one of the versioned files that a team commits, and so also merges and edits.
import { readFileSync } from "node:fs";
import * as v from "valibot";
import { StatecraftError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { entryAt } from "../shared/real-paths.js";
import { listProblems } from "../shared/schema-problems.js";

const versionedSchema = v.pipe(
  v.string(),
  v.check(
    (text) => !/^(<{7}|>{7}) /m.test(text),
    "it holds the markers of a merge conflict. Remove them, and keep the lines of both sides.",
  ),
  v.parseJson(undefined, "it is not JSON in UTF-8."),
  v.looseObject({
    version: v.literal(1, ({ received }) => `expected 1, found ${received}. A later release may have written it.`),
  }),
);

export function readStoredList<Entries extends v.ObjectEntries>(
  file: string,
  entries: Entries,
  { name, ifDeleted }: { name: string; ifDeleted: string },
): v.InferOutput<v.ObjectSchema<Entries, undefined>> | undefined {
  function invalid(problem: string): StatecraftError {
    const hint = `Restore or mend it, or upgrade statecraft-ui. If you delete it, ${ifDeleted}.`;
    return new StatecraftError("BASELINES_INVALID", `${file} is not a valid ${name}:\n${problem}`, hint);
  }
  function parse<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
    const result = v.safeParse(schema, input, { abortEarly: true });
    if (!result.success) throw invalid(listProblems(result.issues, "the file"));
    return result.output;
  }
  const entry = entryAt(file);
  if (!entry) return undefined;
  if (!entry.isFile() || entry.size > LIMITS.dataFileBytes)
    throw invalid(`  expected a regular file of at most ${LIMITS.dataFileBytes} bytes.`);
  return parse(v.object(entries), parse(versionedSchema, new TextDecoder().decode(readFileSync(file))));
}
