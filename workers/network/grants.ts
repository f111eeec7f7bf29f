// Pure: whether a request is OAuth 2.0's exchange of a code or a refresh token, which holds none of the user's data.
import type { PageRequest } from "../common/page-messages.js";

/** RFC 6749, with PKCE, resource indicators and client assertions. */
const PARAMETER =
  /^(grant_type|code|refresh_token|redirect_uri|scope|code_verifier|resource|audience|client_(id|secret|assertion|assertion_type))$/;

export function isTokenGrant({ method, headers, body = "" }: PageRequest): boolean {
  if (method !== "POST" || !headers["content-type"]?.startsWith("application/x-www-form-urlencoded")) return false;
  const form = new URLSearchParams(body);
  const needed = { authorization_code: "code", refresh_token: "refresh_token" }[form.get("grant_type") ?? ""];
  return typeof needed === "string" && form.has(needed) && [...form.keys()].every((name) => PARAMETER.test(name));
}
