import { StatecraftError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import type { Report } from "./schema.js";

export type Shard = NonNullable<Report["shard"]>;

export function parseShard(text: string): Shard {
  const [, index = 0, total = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.map(Number) ?? [];
  if (index >= 1 && index <= total && total <= LIMITS.shards) return { index, total };
  const message = `--shard: expected a part and a total of at most ${LIMITS.shards}, found "${text}".`;
  throw new StatecraftError("USAGE", message, "Write it as --shard 2/5. Parts count from 1.");
}

/** Deals the cells out, each round starting one shard later, so that no shard gets all the wide or all the dark ones. */
export function shardOf(position: number, total: number): number {
  return ((position + Math.floor(position / total)) % total) + 1;
}
