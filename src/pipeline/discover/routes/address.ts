// Pure: an address as parts that can be compared, to see which record it names.
import { unescape } from "node:querystring";
import { isIdSegment } from "../../../shared/id-segments.js";
import { queryOf, segmentsOf } from "./links.js";

export interface Address {
  /** The same for each way to write it. */
  key: string;
  segments: string[];
  query: [name: string, value: string][];
  /** The segments, then the query's values. */
  parts: string[];
  /** The last part that is shaped like an id. */
  id: string | undefined;
  /** Where in `segments` the last id is, or -1. */
  idIndex: number;
}

/** A blog files its posts under their date, which is no record. */
const DATE_FOLDERS = /(^|\/)(19|20)\d\d\/[01]?\d(\/[0-3]?\d)?(?=\/)/;

export function addressOf(url: string): Address {
  const path = segmentsOf(url).join("/").replace(DATE_FOLDERS, "$1date");
  const segments = path.split("/").flatMap((segment) => (segment ? unescape(segment) : []));
  const query = queryOf(url);
  const parts = [...segments, ...query.map(([, value]) => value)];
  const isId = (part: string): boolean => isIdSegment(part.replace(/\.html?$/, ""));
  return {
    key: keyAt(segments, query),
    segments,
    query,
    parts,
    id: parts.findLast(isId),
    idIndex: segments.findLastIndex(isId),
  };
}

export function keyAt(segments: string[], query: Address["query"] = []): string {
  return `/${segments.join("/")}?${query.map((pair) => pair.join("=")).join("&")}`;
}

/** The address with `*` for each id, and for the parts that `isName` picks. */
export function templateOf({ segments, query }: Address, isName?: (index: number) => boolean): string {
  const starred = (part: string, index: number): string => (isIdSegment(part) || isName?.(index) ? "*" : part);
  return keyAt(
    segments.map(starred),
    query.map(([name, value], index) => [name, starred(value, segments.length + index)]),
  );
}

/** Whether an address has all of another, and more segments or more parameters. */
export function isExtension(address: Address, base: Address): boolean {
  return (
    address.parts.length > base.parts.length &&
    base.segments.every((segment, index) => segment === address.segments[index]) &&
    base.query.every(([name, value]) => address.query.some((pair) => pair[0] === name && pair[1] === value))
  );
}
