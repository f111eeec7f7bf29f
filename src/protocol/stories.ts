import * as v from "valibot";

/** Storybook's `index.json`, from version 7 on. */
export const storyIndexSchema = v.object({
  v: v.number(),
  entries: v.record(
    v.string(),
    v.object({ id: v.string(), type: v.string(), importPath: v.string(), tags: v.optional(v.array(v.string()), []) }),
  ),
});

export type IndexEntry = v.InferOutput<typeof storyIndexSchema>["entries"][string];

export interface StoryIndex {
  entries: IndexEntry[];
  /** The page that shows one story, relative to the Storybook's folder. */
  frame: string;
}
