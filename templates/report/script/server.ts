// A served report hears from its server what it is doing, and when there is a new report.
import type { ServerState } from "../../../src/report/review-state.js";

const GONE = "The server has stopped, so this page is no longer updated and cannot accept anything.";

export const isServed = document.body.dataset.edition !== undefined;

function showActivity(text = ""): void {
  for (const notice of document.querySelectorAll<HTMLElement>(".activity"))
    Object.assign(notice, { textContent: text, hidden: text === "" });
}

/** `listener` gets nothing once the server is gone. A new report is loaded once the page is `idle`. */
export function followServer(
  listener: (state: ServerState | undefined) => void,
  idle = async (): Promise<void> => {},
): void {
  const news = new EventSource("../news");
  news.addEventListener("message", ({ data }: MessageEvent<string>) => {
    const state = JSON.parse(data) as ServerState;
    if (String(state.edition) !== document.body.dataset.edition) {
      news.close();
      return void idle().then(() => location.reload());
    }
    showActivity(state.activity);
    listener(state);
  });
  news.addEventListener("error", () => {
    showActivity(GONE);
    listener(undefined);
  });
}
