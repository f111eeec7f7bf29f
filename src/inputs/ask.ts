// Repeats one read, without a browser.
import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import type { AnswerSummary, AskSettings, Read } from "../protocol/inputs.js";
import { isLoopback } from "../shared/certificates.js";
import { systemCodeOf } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { NO_ANSWER, summarize } from "./answer.js";

const NOBODY_THERE = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "ENETUNREACH", "EHOSTUNREACH"];

async function readBody(response: IncomingMessage): Promise<Buffer> {
  const encoding = response.headers["content-encoding"];
  const decoder = encoding === "br" ? createBrotliDecompress() : encoding && createUnzip();
  const stream: Readable = decoder ? pipeline(response, decoder, () => {}) : response;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > LIMITS.dataFileBytes) throw new Error("The answer is too large.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** It follows no redirect, since each hop is a read of its own. */
export async function ask(
  read: Read,
  { timeoutMs, ignoreHTTPSErrors }: AskSettings,
  signal?: AbortSignal,
): Promise<AnswerSummary> {
  const { url, method, headers, extent } = read;
  const rejectUnauthorized = !ignoreHTTPSErrors && !isLoopback(url);
  const options = { method, headers, signal: AbortSignal.timeout(timeoutMs), rejectUnauthorized };
  const request = (url.startsWith("https:") ? https : http).request(url, options).on("error", () => {});
  const cancel = (): void => void request.destroy(new Error("The read was cancelled."));
  signal?.addEventListener("abort", cancel);
  try {
    const [response] = (await once(request.end(), "response")) as [IncomingMessage];
    const received = Object.entries(response.headersDistinct).map(([name, values = []]): [string, string] => [
      name,
      values.join("\n"),
    ]);
    const body = extent === "body" ? await readBody(response) : void response.destroy();
    return summarize({ status: response.statusCode ?? 0, headers: Object.fromEntries(received), body }, read);
  } catch (error) {
    if (NOBODY_THERE.includes(systemCodeOf(error) ?? "")) return NO_ANSWER;
    throw error;
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}
