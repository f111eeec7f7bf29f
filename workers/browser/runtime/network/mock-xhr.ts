import type { PageReply, RuntimeSettings } from "../../../common/page-messages.js";
import { askMocks, bytesOf, mustAsk } from "./ask-mocks.js";

const FAKED = [
  "readyState",
  "status",
  "statusText",
  "response",
  "responseText",
  "responseURL",
  "getResponseHeader",
  "getAllResponseHeaders",
];

function fake(xhr: XMLHttpRequest, values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) Object.defineProperty(xhr, name, { value, configurable: true });
}

function finish(xhr: XMLHttpRequest, outcome: "load" | "error" | "abort"): void {
  fake(xhr, { readyState: XMLHttpRequest.DONE });
  for (const name of ["readystatechange", outcome, "loadend"]) xhr.dispatchEvent(new ProgressEvent(name));
}

async function deliver(xhr: XMLHttpRequest, url: string, reply: PageReply): Promise<void> {
  const response = new Response(bytesOf(reply), { headers: reply.headers });
  const responseText = await response.clone().text();
  const read = { json: "json", blob: "blob", arraybuffer: "arrayBuffer" } as const;
  const reader = read[xhr.responseType as keyof typeof read] as "json" | undefined;
  fake(xhr, {
    status: reply.status,
    statusText: reply.statusText,
    responseURL: url,
    responseText,
    response: reader ? await response[reader]().catch(() => null) : responseText,
    getResponseHeader: (name: string) => response.headers.get(name),
    getAllResponseHeaders: () => [...response.headers].map(([name, value]) => `${name}: ${value}\r\n`).join(""),
  });
  finish(xhr, "load");
}

export function mockXhr(settings: RuntimeSettings): void {
  window.XMLHttpRequest = class extends XMLHttpRequest {
    #request: { method: string; url: string; headers: Headers } | undefined;
    #isIntercepted = false;

    override open(
      method: string,
      url: string | URL,
      isAsync = true,
      user?: string | null,
      password?: string | null,
    ): void {
      for (const name of FAKED) Reflect.deleteProperty(this, name);
      super.open(method, url, isAsync, user, password);
      this.#isIntercepted = false;
      this.#request = isAsync
        ? { method, url: new URL(url, document.baseURI).href, headers: new Headers() }
        : undefined;
    }

    override setRequestHeader(name: string, value: string): void {
      super.setRequestHeader(name, value);
      this.#request?.headers.append(name, value);
    }

    override abort(): void {
      if (this.#isIntercepted) finish(this, "abort");
      this.#isIntercepted = false;
      super.abort();
    }

    override send(body?: Document | XMLHttpRequestBodyInit | null): void {
      const request = this.#request;
      if (!request || !mustAsk(request.url, settings)) return super.send(body);
      this.#isIntercepted = true;
      const text = body instanceof Document || /^(get|head)$/i.test(request.method) ? undefined : body;
      void askMocks(
        new Request(request.url, {
          ...request,
          body: text,
          credentials: this.withCredentials ? "include" : "same-origin",
        }),
        "xhr",
      ).then((verdict) => {
        if (verdict === "hold" || !this.#isIntercepted || this.#request !== request) return undefined;
        this.#isIntercepted = false;
        if (verdict === "pass") return super.send(body);
        return verdict === "abort" ? finish(this, "error") : deliver(this, request.url, verdict as PageReply);
      });
    }
  };
}
