// What the mocks tell the page, or the app's server, when it asks. That is for what network interception cannot do: requests that
// a service worker would answer, sockets, a part of a batch, and changes to a live answer, which is then fetched once,
// exactly as the app would.
import { STATUS_CODES } from "node:http";
import {
  type FetchOrder,
  type PageQuestion,
  type PageReply,
  type PageRequest,
  type PageVerdict,
  type StreamQuestion,
} from "../common/page-messages.js";
import { changeText } from "./changes/change.js";
import { emptiedHeaders } from "./changes/counts.js";
import { splitRequest } from "./codecs/all.js";
import type { MockSet, Verdict } from "./mock-set.js";
import { messagesOf, textOf, withText, type MockReply } from "./replies.js";

function decide(mocks: MockSet, { request, mayAnswer, real }: PageQuestion): Verdict | FetchOrder {
  const changes = mocks.liveChangesFor(request);
  const realPart = mocks.realPartOf(request);
  const isChanged = changes.some(Boolean);
  const fetched = real && { ...real, body: Buffer.from(real.body, "base64") };
  const answersNow = realPart ? fetched : !fetched && (mayAnswer || mocks.holds(request));
  const reply = answersNow ? mocks.answer(request, fetched) : (fetched ?? "pass");
  if (reply === "pass" && (isChanged || realPart)) {
    return {
      instead: realPart && splitRequest(request).codec.narrow(request, realPart),
      isAnonymous: changes.some((live) => live?.change === "anonymous"),
      isStream: !realPart && changes.some((live) => live?.isStream),
    };
  }
  if (!isChanged) return reply;
  mocks.countLiveUse(request, typeof reply === "string" ? 0 : reply.status);
  if (typeof reply === "string" || reply.status >= 300) return reply;
  const text = textOf(reply);
  const changed = changeText(text, request, changes);
  const isEmptied = changes.some((live) => live?.change === "empty" || live?.change === "uncount");
  // The answer to a HEAD has its count in the headers alone.
  if (changed === text && !(isEmptied && request.method === "HEAD")) return reply;
  return withText({ ...reply, headers: isEmptied ? emptiedHeaders(reply.headers) : reply.headers }, changed);
}

export function answerQuestion(mocks: MockSet, question: PageQuestion): PageVerdict {
  const verdict = decide(mocks, question);
  mocks.noteQuestion(question.request);
  if (typeof verdict === "object" && "isStream" in verdict && verdict.instead) mocks.noteQuestion(verdict.instead);
  return typeof verdict === "string" || "isStream" in verdict ? verdict : toPageReply(verdict, question.request);
}

export function toPageReply(reply: MockReply, { type }: PageRequest): PageReply {
  const messages = type === "websocket" || type === "eventsource" ? messagesOf(reply) : undefined;
  return { ...reply, statusText: STATUS_CODES[reply.status] ?? "", body: reply.body.toString("base64"), messages };
}

export function changeMessages(mocks: MockSet, { request, messages }: StreamQuestion): string {
  const changed = changeText(messages, request, mocks.liveChangesFor(request));
  // A greeting or a heartbeat is not yet what the state waits for.
  if (changed !== messages) mocks.countLiveUse(request, 200);
  return changed;
}
