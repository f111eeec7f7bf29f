// One request is one call, and its answer is JSON or a stream of JSON. It takes whatever no other codec does.
import { isRecord } from "../../../src/shared/is-record.js";
import { accessOfMethod, editJson, parseJson, type Codec } from "./codec.js";
import { editEvents, editLines, isEventStream } from "./streams.js";
import { editValue } from "./values.js";

export const plain: Codec = {
  split({ url, method, body = "" }) {
    const sent = body.includes('"jsonrpc"') ? parseJson(body) : undefined;
    const operation = isRecord(sent) && typeof sent.method === "string" ? sent.method : undefined;
    return [{ operation, access: accessOfMethod(method), input: new URL(url).search + body }];
  },

  visit(text, _request, visitor) {
    const edit = (packed: unknown): unknown => editValue(packed, (value) => visitor.result(value, 0));
    if (isEventStream(text)) return editEvents(text, edit);
    if (parseJson(text) === undefined) return editLines(text, edit);
    const edited = editJson(text, edit);
    return edited === text ? text : edited === undefined ? "" : edited + (text.endsWith("\n") ? "\n" : "");
  },

  narrow: (request) => request,

  join({ type, headers }, [answer]) {
    if (!answer || answer === "hold" || answer.status >= 400) return undefined;
    const { status, json } = answer;
    if (type === "eventsource" || headers.accept === "text/event-stream")
      return { status, type: "text/event-stream", body: `data: ${JSON.stringify(json)}\n\n` };
    if (!/ndjson|jsonl/.test(headers.accept ?? "")) return undefined;
    return {
      status,
      type: "application/x-ndjson",
      body: [json]
        .flat()
        .map((item) => `${JSON.stringify(item)}\n`)
        .join(""),
    };
  },
};
