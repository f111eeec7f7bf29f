// Reads one of the versioned files that a team commits, and so also merges and edits.
import { readFileSync } from "node:fs";
import { parse as parseLoosely, type ParseError } from "jsonc-parser";
import * as v from "valibot";
import { StatecraftError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { isRecord } from "../shared/is-record.js";
import { entryAt } from "../shared/real-paths.js";
import { listProblems } from "../shared/schema-problems.js";
import { isSpacer } from "./mergeable-text.js";

const versionedSchema = v.pipe(
  v.string(),
  v.check(
    (text) => !/^(<{7}|>{7}) /m.test(text),
    "it holds the markers of a merge conflict. Take either side's file, then scan and approve again.",
  ),
  // Git can merge two files of version 1 into one with a comma after its last entry, and so can deleting an entry.
  v.rawTransform(({ dataset, addIssue }): unknown => {
    const errors: ParseError[] = [];
    const value: unknown = parseLoosely(dataset.value, errors, { allowTrailingComma: true });
    if (errors.length > 0) addIssue({ message: "it is not JSON in UTF-8." });
    return value;
  }),
  v.looseObject({
    version: v.picklist(
      [1, 2],
      ({ received }) => `expected 1 or 2, found ${received}. A later release may have written it.`,
    ),
  }),
);

function withoutSpacers(list: unknown): unknown {
  return isRecord(list) ? Object.fromEntries(Object.entries(list).filter(([name]) => !isSpacer(name))) : list;
}

export function readStoredList<List extends v.GenericSchema>(
  file: string,
  [section, listSchema]: [string, List],
  { name, ifDeleted }: { name: string; ifDeleted: string },
): v.InferOutput<List> | undefined {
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
  const stored = parse(versionedSchema, new TextDecoder().decode(readFileSync(file)));
  return parse(v.object({ [section]: listSchema }), { [section]: withoutSpacers(stored[section]) })[section];
}
