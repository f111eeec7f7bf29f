import type { PageRequest } from "../../common/page-messages.js";
import type { Call, Codec } from "./codec.js";
import { graphql } from "./graphql.js";
import { plain } from "./plain.js";
import { trpc10Stream } from "./trpc-10-stream.js";
import { trpcStream } from "./trpc-stream.js";
import { trpc } from "./trpc.js";

/** The first that knows a request has it. */
const CODECS = [trpcStream, trpc10Stream, graphql, trpc, plain];

export interface Split {
  codec: Codec;
  calls: Call[];
}

const known = new WeakMap<PageRequest, Split>();

/** Every request has at least one call. */
export function splitRequest(request: PageRequest): Split {
  for (const codec of known.has(request) ? [] : CODECS) {
    const calls = codec.split(request);
    if (!calls) continue;
    known.set(request, { codec, calls });
    break;
  }
  return known.get(request) as Split;
}

export function operationsOf(request: PageRequest): string[] {
  return splitRequest(request).calls.flatMap(({ operation }) => operation ?? []);
}
