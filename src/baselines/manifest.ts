import path from "node:path";
import * as v from "valibot";
import { environmentSchema } from "../report/environment.js";
import { mergeableText } from "./mergeable-text.js";
import { isStoredPicture } from "./layout.js";
import { readStoredList } from "./stored-list.js";

export const MANIFEST = "manifest.json";

/** By picture, since a team approves a few at a time, and not always on one machine. */
export type Manifest = Map<string, ManifestEntry>;

const entrySchema = v.object({
  ...environmentSchema.entries,
  /** The name of the config that approved it, since several may share the folder. "" for a scan of a URL. */
  config: v.optional(v.string()),
  /** The path at which that scan of a URL began. */
  start: v.optional(v.string()),
  /** The route's, by which it is known under another id. An entry of version 1 has none. */
  path: v.optional(v.string()),
  /** Exploring found the state, so a scan that does not explore lacks it. */
  isExplored: v.optional(v.boolean()),
  /** It has only some changes of a picture: a digest of both files, and those changes' keys. */
  partOf: v.optional(v.string()),
});

export type ManifestEntry = v.InferOutput<typeof entrySchema>;

const picturesSchema = v.record(
  v.pipe(v.string(), v.check(isStoredPicture, "expected the path of a baseline.")),
  entrySchema,
);

export function readManifest(folder: string): Manifest {
  const about = { name: "manifest", ifDeleted: "the pictures still count" };
  return new Map(
    Object.entries(readStoredList(path.join(folder, MANIFEST), ["pictures", picturesSchema], about) ?? {}),
  );
}

export function manifestText(manifest: Manifest, previousText?: string): string {
  return mergeableText("pictures", manifest, previousText);
}
