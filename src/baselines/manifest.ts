import path from "node:path";
import * as v from "valibot";
import { OWN_ARTIFACT } from "../report/artifacts.js";
import { environmentSchema } from "../report/environment.js";
import { mergeableText } from "./mergeable-text.js";
import { readStoredList } from "./stored-list.js";

export const MANIFEST = "manifest.json";

/** By picture, since a team approves a few at a time, and not always on one machine. */
export type Manifest = Map<string, ManifestEntry>;

const entrySchema = v.object({
  ...environmentSchema.entries,
  /** The name of the config that approved it, since several may share the folder. "" for a scan of a URL. */
  config: v.optional(v.string()),
});

export type ManifestEntry = v.InferOutput<typeof entrySchema>;

const manifestEntries = {
  pictures: v.record(v.pipe(v.string(), v.regex(OWN_ARTIFACT, "expected the path of a baseline.")), entrySchema),
};

export function readManifest(folder: string): Manifest {
  const stored = readStoredList(path.join(folder, MANIFEST), manifestEntries, {
    name: "manifest",
    ifDeleted: "the pictures still count",
  });
  return new Map(Object.entries(stored?.pictures ?? {}));
}

export function manifestText(manifest: Manifest, previousText?: string): string {
  return mergeableText("pictures", manifest, previousText);
}
