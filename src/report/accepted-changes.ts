// Pure: under `--against` there is no baseline to replace, so an accepted change is known by its pixels.
import * as v from "valibot";
import { artifactFile } from "./artifacts.js";
import type { CellRecord } from "./records.js";
import type { Execution, Failure } from "./schema.js";

const entrySchema = v.object({
  /** The digest of the picture that was looked at. */
  seen: v.string(),
  /** The titles of what was accepted in it, by id. */
  changes: v.record(v.string(), v.string()),
  /** The digest of the picture with those changes and no other. */
  passes: v.string(),
});

export const acceptedSchema = v.record(v.string(), entrySchema);

export type Accepted = v.InferOutput<typeof acceptedSchema>;

const NOTE = "Its picture differs from the other side's, in a way that was accepted.";

/** An entry holds only against the picture that the other side had, so it ends once the change is merged. */
export function acceptedKey({ execution, traits }: CellRecord): string | undefined {
  return traits.digests && `${artifactFile(execution)} ${traits.digests.baseline}`;
}

/** The indexes of the cell's changes that are accepted already. `whole` if its picture passes. */
export function changesAccepted(record: CellRecord, accepted: Accepted): number[] | "whole" {
  const entry = accepted[acceptedKey(record) ?? ""];
  const { digests, changes = [] } = record.traits;
  if (!entry || !digests) return [];
  if (entry.passes === digests.picture) return "whole";
  return changes.flatMap(({ key }, index) =>
    entry.seen === digests.picture && Object.hasOwn(entry.changes, key) ? index : [],
  );
}

function withFailure(execution: Execution, failure: Failure | undefined): Execution {
  const others = execution.failures.filter(({ code }) => code !== "VISUAL_CHANGE");
  const failures = failure ? [...others, failure] : others;
  const notes = [...(execution.warnings ?? []).filter((note) => note !== NOTE), ...(failure ? [] : [NOTE])];
  const status = failures.length > 0 ? "failed" : "passed";
  return { ...execution, failures, status, warnings: notes.length > 0 ? notes : undefined };
}

/** A carried cell may have been judged by other entries, so this starts from what it failed with. */
export function withAcceptedChanges(record: CellRecord, accepted: Accepted | undefined): CellRecord {
  const { execution, traits } = record;
  const message = traits.excusedChange ?? execution.failures.find(({ code }) => code === "VISUAL_CHANGE")?.message;
  if (!accepted || !traits.digests || message === undefined) return record;
  const taken = changesAccepted(record, accepted);
  const isExcused = taken === "whole";
  const changes = traits.changes?.map((change, index) => ({
    ...change,
    isAccepted: isExcused || taken.includes(index) || undefined,
  }));
  return {
    execution: withFailure(execution, isExcused ? undefined : { code: "VISUAL_CHANGE", message }),
    traits: { ...traits, changes, excusedChange: isExcused ? message : undefined },
  };
}
