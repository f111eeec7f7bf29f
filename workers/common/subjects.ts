import { isIdSegment } from "../../src/shared/id-segments.js";

/** A text that names an address, the same on every deployment and for every record. */
export function withoutHostAndIds(text: string): string {
  return text
    .replace(/\b[a-z]{2,5}:\/\/[^/\s]*/g, "")
    .replace(/(?<=\/)[^/\s]+/g, (segment) => (isIdSegment(segment) ? "*" : segment));
}
