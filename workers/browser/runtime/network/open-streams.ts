// A replayed answer arrives whole. One that had not ended when it was recorded must not end now, or the app would reconnect.
import { OPEN_STREAM_HEADER } from "../../../common/page-messages.js";

export function keepOpenIfRecordedSo(response: Response): Response {
  if (!response.body || !response.headers.has(OPEN_STREAM_HEADER)) return response;
  const endless = response.body.pipeThrough(new TransformStream(), { preventClose: true });
  return Object.defineProperty(new Response(endless, response), "url", { value: response.url });
}
