// Requests to GitHub's API. The token goes to one origin only, and into no message.
import * as v from "valibot";
import { messageOf, systemCodeOf } from "../shared/errors.js";

const TIMEOUT_MS = 15_000;
const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 307, 308];
/** What GitHub asks for after a rate limit that names no time. */
const RATE_LIMIT_WAIT_MS = 60_000;
const QUOTED_LENGTH = 200;

/** "refused" is for want of a right. "passing" and "limited" may go well another time. */
export type Trouble = "refused" | "limited" | "passing" | "lasting";

export class ApiError extends Error {
  readonly trouble: Trouble;
  /** How long GitHub wants to be left alone. */
  readonly waitMs: number | undefined;

  constructor(message: string, trouble: Trouble, waitMs?: number) {
    super(message);
    this.trouble = trouble;
    this.waitMs = waitMs;
  }
}

export interface Access {
  /** On GitHub Enterprise Server it has a path. */
  restURL: string;
  graphqlURL: string;
  token: string;
  timeoutMs?: number;
}

interface Answer {
  status: number;
  headers: Headers;
  text: string;
}

function rateLimitWait({ status, headers, text }: Answer): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const after = Number.parseInt(headers.get("retry-after") ?? "");
  const reset = Number.parseInt(headers.get("x-ratelimit-reset") ?? "");
  if (after >= 0) return after * 1000;
  if (headers.get("x-ratelimit-remaining") === "0" && reset >= 0) return Math.max(0, reset * 1000 - Date.now());
  return status === 429 || /rate limit/i.test(text) ? RATE_LIMIT_WAIT_MS : undefined;
}

function parse<T>(schema: v.GenericSchema<unknown, T>, text: string): T | undefined {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  return result.success ? result.output : undefined;
}

export class GitHubApi {
  readonly #access: Access;

  constructor(access: Access) {
    this.#access = access;
  }

  async write(method: "POST" | "PATCH", path: string, body: object): Promise<void> {
    await this.#request(method, this.#access.restURL + path, body);
  }

  /** Reads every page. */
  async list<T>(path: string, item: v.GenericSchema<unknown, T>): Promise<T[]> {
    const items: T[] = [];
    const seen = new Set<string>();
    let url: string | undefined = `${this.#access.restURL}${path}?per_page=100`;
    while (url && !seen.has(url)) {
      seen.add(url);
      const { headers, text } = await this.#request("GET", url);
      const page = parse(v.array(item), text);
      if (!page) throw new ApiError(`The answer to ${path} is not the list that GitHub documents.`, "lasting");
      items.push(...page);
      url = /<([^>]*)>;\s*rel="next"/.exec(headers.get("link") ?? "")?.[1];
    }
    return items;
  }

  /** Whose token it is. REST does not tell that to a workflow's or an app's token. */
  async ownLogin(): Promise<string> {
    const { text } = await this.#request("POST", this.#access.graphqlURL, { query: "{ viewer { login } }" });
    const answer = parse(v.object({ data: v.object({ viewer: v.object({ login: v.string() }) }) }), text);
    if (answer) return answer.data.viewer.login;
    throw new ApiError(`GitHub did not say whose token this is: ${this.#quote(text)}`, "passing");
  }

  async #request(method: string, address: string, body?: object): Promise<Answer> {
    let url = this.#onOwnOrigin(address, this.#access.restURL);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const answer = await this.#send(method, url, body);
      if (answer.status < 300) return answer;
      const location = REDIRECTS.includes(answer.status) && answer.headers.get("location");
      if (!location) throw this.#toError(answer);
      url = this.#onOwnOrigin(location, url.href);
    }
    throw new ApiError("GitHub redirects without end.", "lasting");
  }

  #onOwnOrigin(address: string, base: string): URL {
    const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
    if (url?.origin === new URL(this.#access.restURL).origin) return url;
    const where = this.#quote(url?.origin ?? address);
    throw new ApiError(`The request leads to ${where}, and the token is sent only to GITHUB_API_URL.`, "lasting");
  }

  async #send(method: string, url: URL, body: object | undefined): Promise<Answer> {
    const { token, timeoutMs = TIMEOUT_MS } = this.#access;
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      const response = await fetch(url, {
        method,
        signal,
        // fetch would turn a redirected POST into a GET, which looks like success.
        redirect: "manual",
        headers: {
          accept: "application/vnd.github+json",
          authorization: `Bearer ${token}`,
          "user-agent": "statecraft-ui",
          ...(body && { "content-type": "application/json" }),
        },
        ...(body && { body: JSON.stringify(body) }),
      });
      return { status: response.status, headers: response.headers, text: await response.text() };
    } catch (error) {
      if (signal.aborted) throw new ApiError(`${url.host} gave no answer in ${timeoutMs / 1000} s.`, "passing");
      const cause = (error as Error).cause ?? error;
      const reason = this.#quote(systemCodeOf(cause) ?? messageOf(cause));
      throw new ApiError(`${url.host} could not be reached: ${reason}.`, "passing");
    }
  }

  #toError(answer: Answer): ApiError {
    const said = parse(v.object({ message: v.string() }), answer.text)?.message;
    const message = `GitHub answered ${answer.status}${said ? ` (${this.#quote(said)})` : ""}.`;
    const waitMs = rateLimitWait(answer);
    if (waitMs !== undefined) return new ApiError(message, "limited", waitMs);
    if ([401, 403, 404].includes(answer.status)) return new ApiError(message, "refused");
    return new ApiError(message, answer.status >= 500 ? "passing" : "lasting");
  }

  #quote(text: string): string {
    return text.replaceAll(this.#access.token, "***").slice(0, QUOTED_LENGTH);
  }
}
