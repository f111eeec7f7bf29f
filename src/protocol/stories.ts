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

/** The other Storybooks that one is composed of, as its manager's page has them. */
export const storyRefsSchema = v.record(
  v.string(),
  v.object({ title: v.optional(v.string()), url: v.optional(v.string()), disable: v.optional(v.boolean()) }),
);

export interface StoryRef {
  title: string;
  url: string | undefined;
}

export interface StoryIndex {
  /** Absent if they could not be read. */
  refs: StoryRef[] | undefined;
  entries: IndexEntry[];
  /** The page that shows one story, relative to the Storybook's folder. */
  frame: string;
}
