// Pure: the one table that says what may leave a page.
import type { Access } from "../mocks/codecs/codec.js";

export interface Standing {
  /** The page has been shown nothing false, and has not been acted in. */
  isHonest: boolean;
  /** It had loaded when it was first acted in, so nothing that it sends now is a part of loading. */
  isPastLoad: boolean;
  /** It is the deployment in `--against`. */
  isOtherSide: boolean;
  /** The config says `writes: "allow"`. */
  allowsWrites: boolean;
}

/** "recall" answers from the memory of an honest visit, and blocks what that does not hold. */
export type Ruling = "send" | "recall" | "block";

export function policy(access: Access, { isHonest, isPastLoad, isOtherSide, allowsWrites }: Standing): Ruling {
  if (access === "read") return "send";
  if (!isOtherSide && (isHonest || allowsWrites)) return "send";
  // What a click saves must not look saved.
  return access === "write" && isPastLoad ? "block" : "recall";
}
