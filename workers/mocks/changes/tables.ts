// Pure: a result set that lists its columns beside its rows. The columns are there with no rows too.
import { isRecord } from "../../../src/shared/is-record.js";

/** Rows that are lists show only how wide they are, and any other list may be as long by chance. */
const HEADER_KEY = /col|field|header|meta|schema/i;

export interface Table {
  /** The key of the list that describes the columns. */
  header: string;
  columns: string[];
}

/** A column is described by its name, or by a record that has its name among other things. */
function namesIn(column: unknown): string[] {
  return (isRecord(column) ? Object.values(column) : [column]).filter((name) => typeof name === "string");
}

function columnsOf(key: string, header: unknown[], rows: unknown[]): string[] | undefined {
  const [first] = rows;
  const keys = isRecord(first) ? Object.keys(first) : undefined;
  const fits = keys
    ? keys.length === header.length
    : HEADER_KEY.test(key) &&
      rows.length > 0 &&
      rows.every((row) => Array.isArray(row) && row.length === header.length);
  if (!fits || header.length === 0) return undefined;
  const names = header.flatMap((column) => namesIn(column).find((name) => !keys || keys.includes(name)) ?? []);
  return new Set(names).size === header.length ? names : undefined;
}

export function tableOf(record: Record<string, unknown>): Table | undefined {
  const lists = Object.entries(record).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  for (const [header, described] of lists) {
    const columns = lists.map(([key, rows]) => key !== header && columnsOf(header, described, rows)).find(Boolean);
    if (columns) return { header, columns };
  }
  return undefined;
}
