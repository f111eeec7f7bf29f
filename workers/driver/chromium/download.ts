import type { CDPSession } from "playwright";
import type { DownloadLimits } from "../driver.js";

/** Gives a script that gives the body in base64, up to the limit, or false if the time runs out. */
function fetchScript(url: string, { timeoutMs, maxBytes }: DownloadLimits): string {
  return `((signal) => (async () => {
    const options = { redirect: "manual", cache: "no-store", signal };
    const { body } = await fetch(${JSON.stringify(url)}, options);
    let size = 0;
    const transform = (chunk, out) => ((size += chunk.length) > ${maxBytes} ? out.terminate() : out.enqueue(chunk));
    const reader = new FileReader();
    reader.readAsDataURL(await new Response(body?.pipeThrough(new TransformStream({ transform }))).blob());
    await new Promise((resolve) => (reader.onloadend = resolve));
    return reader.result.replace(/^[^,]*,?/, "");
  })().catch((error) => (signal.aborted ? false : Promise.reject(error))))(AbortSignal.timeout(${timeoutMs}))`;
}

/** In a world of its own, where neither the page's wrappers of `fetch` nor its security policy apply. */
export async function download(cdp: CDPSession, frameId: string, url: string, limits: DownloadLimits): Promise<Buffer> {
  const world = { frameId, worldName: "statecraft-downloads", contentSecurityPolicy: "connect-src *" };
  const { executionContextId: contextId } = await cdp.send("Page.createIsolatedWorld", world);
  const expression = fetchScript(url, limits);
  const { result, exceptionDetails } = await cdp.send("Runtime.evaluate", {
    expression,
    contextId,
    awaitPromise: true,
  });
  if (result.value === false) throw new DOMException("it did not come in time", "TimeoutError");
  if (exceptionDetails) throw new Error("the request failed");
  return Buffer.from(String(result.value), "base64");
}
