// The adapter for requests that a service worker would answer, which network interception never sees.
import { STATUS_CODES } from "node:http";
import type { Page } from "playwright";
import { MOCK_BINDING, type PageVerdict } from "../page/protocol.js";
import type { PageRequest } from "./match.js";
import type { MockSet } from "./mock-set.js";

export async function mockInPage(page: Page, mocks: MockSet): Promise<void> {
  await page.exposeFunction(MOCK_BINDING, (request: PageRequest): PageVerdict => {
    const verdict = mocks.answer(request);
    if (typeof verdict === "string") return verdict;
    return { ...verdict, statusText: STATUS_CODES[verdict.status] ?? "", body: verdict.body.toString("base64") };
  });
}
