// The adapter inside the page: for requests that a service worker would answer, which network interception
// never sees, and for changing live responses, which the page then fetches once, exactly as the app would.
import { STATUS_CODES } from "node:http";
import type { Page } from "playwright";
import { MOCK_BINDING, NEEDS_BINDING_MARK, type PageQuestion, type PageVerdict } from "../common/page-messages.js";
import { changeReply } from "./change.js";
import type { MockSet, Verdict } from "./mock-set.js";

function decide(mocks: MockSet, { request, mayAnswer, real }: PageQuestion): Verdict | "fetch" | "fetch-anonymously" {
  const live = mocks.liveChangeFor(request);
  if (!live) return mayAnswer ? mocks.answer(request) : "pass";
  const reply = real ? { ...real, body: Buffer.from(real.body, "base64") } : mayAnswer ? mocks.answer(request) : "pass";
  if (reply === "pass") return live.change === "anonymous" ? "fetch-anonymously" : "fetch";
  mocks.countLiveUse(request, typeof reply === "string" ? 0 : reply.status);
  return typeof reply === "string" ? reply : changeReply(live, request, reply);
}

export function answerQuestion(mocks: MockSet, question: PageQuestion): PageVerdict {
  const verdict = decide(mocks, question);
  if (typeof verdict === "string") return verdict;
  return { ...verdict, statusText: STATUS_CODES[verdict.status] ?? "", body: verdict.body.toString("base64") };
}

export function mockInPage(page: Page, mocks: MockSet): void {
  let isExposed = false;
  page.on("console", (message) => {
    if (isExposed || message.text() !== NEEDS_BINDING_MARK) return;
    isExposed = true;
    // It fails only if the page is gone.
    page.exposeFunction(MOCK_BINDING, (question: PageQuestion) => answerQuestion(mocks, question)).catch(() => {});
  });
}
