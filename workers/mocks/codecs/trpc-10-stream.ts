// tRPC 10's unstable_httpBatchStreamLink. Its answer is one JSON object of envelopes by their place in the batch, and
// its client reads that line by line: `{"1":…`, then `,"0":…`, then `}`.
import { parseJson, type Codec } from "./codec.js";
import { envelopeFor, trpc, unpack, visitEnvelope } from "./trpc.js";

const LINE = /(?<=^|\n)([{,]"(\d+)":)([^\n]*)/g;

/** A server that cannot stream, or that refuses the whole batch, answers as it would to httpBatchLink. */
function envelopesIn(text: string): unknown[] {
  const lines = [...text.matchAll(LINE)];
  const envelopes = lines.length > 0 ? [] : [parseJson(text)].flat();
  for (const [, , call, json] of lines) envelopes[Number(call)] = parseJson(json);
  return envelopes;
}

export const trpc10Stream: Codec = {
  holdsCallsApart: true,
  narrow: (request, kept) => trpc.narrow(request, kept),

  split: (request) =>
    request.headers["trpc-batch-mode"] === "stream" && unpack(request).isBatch ? trpc.split(request) : undefined,

  visit(text, request, visitor) {
    if (text.search(LINE) !== 0) return trpc.visit(text, request, visitor);
    return text.replace(LINE, (line, start: string, call: string, json: string) => {
      const envelope = parseJson(json);
      const edited = envelope === undefined ? envelope : visitEnvelope(envelope, Number(call), visitor);
      return edited === envelope ? line : start + JSON.stringify(edited);
    });
  },

  join(request, answers, real) {
    const { inputs } = unpack(request);
    const reals = envelopesIn(real);
    const members = answers.flatMap((answer, call) => {
      if (answer === "hold") return [];
      const envelope = (answer ? undefined : reals.shift()) ?? envelopeFor(answer, inputs[call]);
      return `"${call}":${JSON.stringify(envelope)}\n`;
    });
    const staysOpen = answers.includes("hold");
    return { status: 200, body: `{${members.join(",")}${staysOpen ? "" : "}"}`, staysOpen };
  },
};
