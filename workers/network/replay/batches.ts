// Pure: a client packs its calls by when they are made, so one edit regroups them. Each is answered on its own then.
import type { Answer, Entry, Sent } from "../../../src/recording/model.js";
import type { PageRequest } from "../../common/page-messages.js";
import { splitRequest } from "../../mocks/codecs/all.js";

function toPageRequest({ body, ...request }: Sent): PageRequest {
  return { ...request, body: body?.text };
}

/** Each as a batch of one. None if the request is no batch. */
export function splitBatch(sent: Sent): Sent[] {
  const request = toPageRequest(sent);
  const { codec, calls } = splitRequest(request);
  if (!codec.isBatch?.(request)) return [];
  return calls.map((_, call) => {
    const { url, body } = codec.narrow(request, [call]);
    return { ...sent, url, body: body === undefined ? body : { text: body } };
  });
}

export function callsIn({ request, answer, variant }: Entry): Entry[] {
  const calls = splitBatch(request);
  const texts = calls.length > 0 ? splitRequest(toPageRequest(request)).codec.splitAnswer?.(answer.body.text) : [];
  if (texts?.length !== calls.length) return [];
  const status = answer.status === 207 ? 200 : answer.status;
  return calls.map((call, index) => ({
    request: call,
    variant,
    answer: { ...answer, status, body: { text: texts[index] ?? "" } },
  }));
}

export function joinAnswers(asked: Sent, answers: Answer[]): Answer {
  const [first] = answers as [Answer];
  const text = splitRequest(toPageRequest(asked)).codec.mergeAnswers?.(answers.map(({ body }) => body.text)) ?? "";
  return {
    ...first,
    status: answers.every(({ status }) => status === first.status) ? first.status : 207,
    body: { text },
  };
}
