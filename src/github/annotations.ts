// Causes as the workflow commands that mark a line of a pull request.
import { listCells, statusOf } from "../report/causes/describe.js";
import type { FinishedScan } from "../report/records.js";
import type { Cause } from "../report/schema.js";
import { groupBy } from "../shared/group-by.js";
import { inWorkspace, type Folders } from "./workspace.js";

/** A step shows ten of each level. One is left for the exit code, or for why there is no comment. */
const MOST_OF_A_LEVEL = 9;
const NAMED_CELLS = 5;
/** The runner cuts a message at 4,096 characters. */
const SYMPTOMS_LENGTH = 3000;

export interface Annotation {
  level: "error" | "warning" | "notice";
  title: string;
  message: string;
  file?: string;
  line?: number | undefined;
}

function placeOf({ source, rule, storyFile }: Cause, folders: Folders): Pick<Annotation, "file" | "line"> {
  const places = [source, rule, { file: storyFile, line: undefined }].flatMap((place) => {
    const file = place?.file && inWorkspace(place.file, folders);
    return file ? { file, line: place.line } : [];
  });
  return places.find(({ line }) => line) ?? places[0] ?? {};
}

function annotate(cause: Cause, scan: FinishedScan, folders: Folders): Annotation {
  const symptoms = cause.symptoms.map(({ label, message }) => `${label}: ${message}`).join("\n");
  return {
    level: cause.status === "known" ? "notice" : cause.level === "fail" ? "error" : "warning",
    title: ["Statecraft:", statusOf(cause, scan), cause.symptoms[0]?.label, `(${cause.id})`].filter(Boolean).join(" "),
    message: `${symptoms.slice(0, SYMPTOMS_LENGTH)}\nIn ${listCells(cause, NAMED_CELLS)}`,
    ...placeOf(cause, folders),
  };
}

/** New causes first. Only one that fails the scan is worth an annotation that has no file. */
export function annotationsOf(scan: FinishedScan, folders: Folders): Annotation[] {
  const all = (scan.report.causes ?? [])
    .filter(({ level, folded }) => level === "fail" || (level === "warn" && !folded))
    .map((cause) => annotate(cause, scan, folders))
    .filter(({ level, file }) => file || level === "error")
    .toSorted((a, b) => Number(!a.file) - Number(!b.file));
  const byLevel = groupBy(all, ({ level }) => level);
  return (["error", "warning", "notice"] as const).flatMap(
    (level) => byLevel.get(level)?.slice(0, MOST_OF_A_LEVEL) ?? [],
  );
}

/** Always one line, whatever the texts hold. */
export function toWorkflowCommand({ level, message, title, file, line }: Annotation): string {
  const properties = Object.entries({ file, line, title })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  return `::${level} ${properties.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
