export interface Opened {
  /** As plain JSON. */
  value: unknown;
  /** Packs a changed value as the first was packed. Lists may have lost their items, and leaves may differ. */
  close(value: unknown): unknown;
}

/** How a library packs values that JSON cannot hold, such as dates, into JSON. */
export interface Serializer {
  /** Gives nothing for what this library did not pack. */
  open(packed: unknown): Opened | undefined;
  pack(value: unknown): unknown;
}
