import { observe } from "../../workers/probe/observe.js";

/**
 * The probe of a page that shows `texts` and made these requests, each as "METHOD path body" with its JSON.
 * A text that starts with "nav:" is in the navigation. With `inTurn`, each request waits for the one before it.
 */
export function observed(
  answers,
  texts: string[],
  { url = "http://h/", inTurn = false, html = "", ...outline }: any = {},
): any {
  const exchanges = Object.entries<any>(answers).map(([line, answer], index) => {
    const [method, path, ...body] = line.split(" ");
    const request = {
      url: new URL(path!, url).href,
      method: method!,
      headers: {},
      body: body.join(" ") || undefined,
      type: "fetch",
    };
    const startedAt = inTurn ? index * 2 : 0;
    const { status = 200, type = "application/json", text = JSON.stringify(answer) } = answer?.raw ?? {};
    return { request, status, type, texts: [text], startedAt, answeredAt: startedAt + 1 };
  });
  const shown = texts.map((text) => ({
    text: text.replace(/^nav:/, ""),
    isInView: true,
    spot: "p",
    isInFrame: text.startsWith("nav:"),
  }));
  const calls = observe(exchanges, { url, texts: shown, html, blocking: [], overrides: { include: [], exclude: [] } });
  const screen = { texts: shown, isBusy: false, asksForPassword: false };
  return {
    isHtml: true,
    links: [],
    parts: [],
    labels: [],
    heading: "",
    troubles: [],
    longPolls: [],
    screen,
    calls,
    ...outline,
  };
}
