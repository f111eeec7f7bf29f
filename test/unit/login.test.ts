import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { withNewTokens } from "../../workers/login/new-tokens.js";
import { asksProvider, rankForm } from "../../workers/login/trust.js";
import { isTokenGrant } from "../../workers/network/grants.js";

test("only a token that was sent is handed on, with its expiry and no data", () => {
  const stored = (token, expires, rest) => ({
    app: JSON.stringify({ auth: JSON.stringify({ token, expires }), ...rest }),
  });
  const old = stored("r1", 1790000000, { theme: "light", items: ["Lamp"] });
  const now = stored("r2", 1790000060, { theme: "dark", items: [], added: 1 });
  const renewed = stored("r2", 1790000060, { theme: "light", items: ["Lamp"] });
  assert.deepEqual(
    withNewTokens(old, now, ([was]) => was === "r1"),
    [renewed, [["r1", "r2"]]],
  );
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (a, b) => withNewTokens(a, b, () => false)[0] === a),
    { seed: 1 },
  );
});

test("a token request is one that has nothing but the protocol's parameters", () => {
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  const passes = (body, method = "POST") => isTokenGrant({ url: "http://a/t", type: "fetch", method, headers, body });
  const refresh = "grant_type=refresh_token&refresh_token=x&client_id=a";
  assert.deepEqual(
    [
      passes(refresh),
      passes(`${refresh}&items=`),
      passes(refresh, "PUT"),
      passes("grant_type=password"),
      passes("grant_type=constructor"),
    ],
    [true, false, false, false, false],
  );
});

test("credentials go to no shared link, sign-up or newsletter", () => {
  assert.deepEqual(
    ["client_id=a&redirect_uri=b", "SAMLRequest=x", "service=http://app/x", "url=http://app/", "service=mail"].map(
      (query) => asksProvider(`http://other/?${query}`, "http://app/"),
    ),
    [true, true, true, false, false],
  );
  const rank = (page, isSentHere = false) =>
    rankForm({ url: "http://app/x", action: "OK", hasNameField: true, ...page }, isSentHere);
  assert.deepEqual(
    [
      rank({ asksFor: "password", isForNewAccount: true }),
      rank({ asksFor: "password", action: "Sign up" }, true),
      rank({ asksFor: "name", isBare: true, takesEmail: true }),
      rank({ asksFor: "password" }),
      rank({ asksFor: "name", isBare: true }, true),
    ],
    [0, 0, 0, 1, 2],
  );
});
