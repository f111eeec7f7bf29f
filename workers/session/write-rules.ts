// Pure: which of a page's requests may go out while its writes are blocked.
import type { DataOverrides } from "../../src/config/schema/derive.js";
import { withoutQuery } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import { isHarmlessMessage } from "../common/socket-messages.js";
import { operationsOf, splitRequest } from "../mocks/codecs/all.js";
import type { Call } from "../mocks/codecs/codec.js";
import { mockMatcher } from "../mocks/match.js";
import { accessByName, kindByName } from "./call-names.js";
import { isData, isTransport } from "./request-kinds.js";

const RENEWAL = /(token|refresh|renew|csrf)[\w-]{0,10}\/?$/i;

function overridesMethod({ url, headers }: PageRequest): boolean {
  const method = headers["x-http-method-override"] ?? new URL(url).searchParams.get("_method") ?? "GET";
  return method.toUpperCase() !== "GET";
}

const LOGIN_ADDRESS = /log_?-?[io]n|sign_?-?[io]n|auth(?!or\b)|session|token|sso|otp|mfa|2fa|verif|challenge/i;
const LOGIN_FIELD = /pass(word|wd|code|phrase)?\b|\bpwd?\b|credential/i;

/** The pages before and after a login send writes of their own. */
export function isPartOfLogin(request: PageRequest): boolean {
  const names = [new URL(request.url).pathname, ...operationsOf(request)].join(" ");
  return (
    request.type === "document" ||
    (request.type !== "ping" && (LOGIN_ADDRESS.test(names) || LOGIN_FIELD.test(request.body ?? "")))
  );
}

export class WriteRules {
  readonly #included: DataOverrides["include"];
  readonly #isStrict: boolean;
  /** What the page sent by POST as it loaded: whole, and by name where that is a read's. */
  readonly #sentAtLoad = new Set<string>();

  /** With `isStrict`, the page may load only by what is known to be a read, and by renewing its session. */
  constructor(included: DataOverrides["include"], isStrict = false) {
    [this.#included, this.#isStrict] = [included, isStrict];
  }

  allows(request: PageRequest, isLoading: boolean): boolean {
    if (overridesMethod(request)) return false;
    if (["HEAD", "OPTIONS"].includes(request.method)) return true;
    if (isTransport(request) && request.body) return (isLoading && !this.#isStrict) || isHarmlessMessage(request.body);
    return splitRequest(request).calls.every((call) => this.#allowsCall(request, call, isLoading));
  }

  #allowsCall(request: PageRequest, { access, operation, input }: Call, isLoading: boolean): boolean {
    if (access !== "unknown") return access === "read";
    const isIncluded = this.#included.some(
      ({ operation: wanted, ...place }) => mockMatcher(place)(request) && (!wanted || wanted === operation),
    );
    if (isIncluded || !isData(request)) return isIncluded;
    const name = operation ?? new URL(request.url).pathname;
    const address = `${withoutQuery(request.url)} ${operation}`;
    // The address of a server action, or of one that takes files, does not say what it is for.
    const whole = `${address} ${request.headers["next-action"]} ${input}`;
    if (!isLoading) return this.#sentAtLoad.has(address) || this.#sentAtLoad.has(whole);
    const isSession = kindByName(name, request.url) === "a session";
    if (accessByName(name) === "write" && !isSession) return false;
    if (this.#isStrict && (request.method !== "POST" || !(accessByName(name) === "read" || RENEWAL.test(name))))
      return false;
    if (accessByName(name) === "read") this.#sentAtLoad.add(address);
    else if (request.body) this.#sentAtLoad.add(whole);
    return true;
  }
}
