import { planMock } from "../../src/pipeline/input/resolve-state.js";
import { answerQuestion } from "../../workers/mocks/questions.js";
import { MockSet } from "../../workers/mocks/mock-set.js";

/** A fetch that asks a state's mocks as a page does, with `server` for what stays real. */
export function mockedFetch(mocks, server: (request: Request) => Promise<Response>) {
  const visit = { mocks: mocks.map((mock) => planMock(mock, "each", ".")) };
  const set = new MockSet({ visit, settings: { baseURL: "http://app.test" } } as any);
  return async (input, init?) => {
    const sent = new Request(input, init);
    const { url, method } = sent;
    const request = { url, method, headers: Object.fromEntries(sent.headers), body: init?.body, type: "fetch" };
    let verdict: any = answerQuestion(set, { request, mayAnswer: true });
    if (verdict === "pass") return server(sent);
    if ("isStream" in Object(verdict)) {
      const { url: address, body } = verdict.instead ?? request;
      const response = await server(new Request(address, { method, headers: request.headers, body }));
      const content = Buffer.from(await response.arrayBuffer()).toString("base64");
      const real = {
        status: response.status,
        statusText: "",
        headers: Object.fromEntries(response.headers),
        body: content,
      };
      verdict = answerQuestion(set, { request, mayAnswer: true, real });
    }
    if (verdict === "hold") return new Promise<Response>(() => {});
    const bytes = Buffer.from(verdict.body, "base64");
    return new Response(
      verdict.staysOpen ? new ReadableStream({ start: (stream) => stream.enqueue(bytes) }) : bytes,
      verdict,
    );
  };
}
