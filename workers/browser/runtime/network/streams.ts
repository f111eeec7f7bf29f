// A page that has read enough of a stream may abort it, and the browser then forgets what came. A probe keeps a copy.
import { STREAM_TYPE } from "../../../common/page-messages.js";

const MAX_LENGTH = 4_000_000;

const copies = new Map<string, string>();

async function copy(response: Response): Promise<void> {
  const reader = response.clone().body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk; reader && text.length < MAX_LENGTH && (chunk = (await reader.read()).value) !== undefined;)
    copies.set(response.url, (text += chunk));
  await reader?.cancel();
}

export function copyIfStream(response: Response): Response {
  // tRPC labels its stream as plain JSON.
  if (STREAM_TYPE.test(response.headers.get("content-type") ?? "") || response.url.includes("batch=1"))
    copy(response).catch(() => {});
  return response;
}

export function readCopiedStream(url: string): string | undefined {
  return copies.get(url);
}
