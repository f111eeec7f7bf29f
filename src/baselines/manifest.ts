import { readFileSync } from "node:fs";
import path from "node:path";
import * as v from "valibot";
import { OWN_ARTIFACT } from "../report/artifacts.js";
import { environmentSchema } from "../report/environment.js";
import { StatecraftError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { entryAt } from "../shared/real-paths.js";
import { listProblems } from "../shared/schema-problems.js";

export const MANIFEST = "manifest.json";

/** By picture, since a team approves a few at a time, and not always on one machine. */
export type Manifest = Map<string, ManifestEntry>;

const entrySchema = v.object({
  ...environmentSchema.entries,
  /** The name of the config that approved it, since several may share the folder. "" for a scan of a URL. */
  config: v.optional(v.string()),
});

export type ManifestEntry = v.InferOutput<typeof entrySchema>;

const manifestSchema = v.pipe(
  v.string(),
  v.check(
    (text) => !/^(<{7}|>{7}) /m.test(text),
    "it holds the markers of a merge conflict. Remove them, and keep the lines of both sides.",
  ),
  v.parseJson(undefined, "it is not JSON in UTF-8."),
  v.object({
    version: v.literal(1, ({ received }) => `expected 1, found ${received}. A later release may have written it.`),
    pictures: v.record(v.pipe(v.string(), v.regex(OWN_ARTIFACT, "expected the path of a baseline.")), entrySchema),
  }),
);

function invalid(file: string, problem: string): StatecraftError {
  const hint = "Restore or mend it, or upgrade statecraft-ui. If you delete it, the pictures still count.";
  return new StatecraftError("BASELINES_INVALID", `${file} is not a valid manifest:\n${problem}`, hint);
}

export function readManifest(folder: string): Manifest {
  const file = path.join(folder, MANIFEST);
  const entry = entryAt(file);
  if (!entry) return new Map();
  if (!entry.isFile() || entry.size > LIMITS.dataFileBytes)
    throw invalid(file, `  expected a regular file of at most ${LIMITS.dataFileBytes} bytes.`);
  const result = v.safeParse(manifestSchema, new TextDecoder().decode(readFileSync(file)), { abortEarly: true });
  if (!result.success) throw invalid(file, listProblems(result.issues, "the file"));
  return new Map(Object.entries(result.output.pictures));
}
