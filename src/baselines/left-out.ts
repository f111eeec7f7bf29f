// Pure: why an approval did not store a picture that it was asked for.
import { cellName } from "../report/cell-id.js";
import type { Approval } from "./approve.js";

export function listLeftOut({ skipped, absent, tangled }: Approval): { cell: string; reason: string }[] {
  return [
    ...skipped.map((execution) => {
      const codes = new Set(execution.failures.map(({ code }) => code).filter((code) => code !== "VISUAL_CHANGE"));
      return { cell: cellName(execution), reason: `it failed with ${[...codes].join(", ")}` };
    }),
    ...absent.map((execution) => ({
      cell: cellName(execution),
      reason: "the single file left its picture out, so this takes the report's whole folder",
    })),
    ...tangled.map(({ record, others }) => ({
      cell: cellName(record.execution),
      reason: `its picture also has the change ${others.join(", ")}, and the two cannot be told apart`,
    })),
  ];
}
