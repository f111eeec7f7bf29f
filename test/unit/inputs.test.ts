import assert from "node:assert/strict";
import { test } from "node:test";
import { summarize } from "../../src/inputs/answer.js";
import { bindingsDigest, loginDigest, loginValues, withReferences, withValues } from "../../src/inputs/values.js";
import { fc } from "../support/properties.js";

const summaryOf = (text, type = "text/html", headers = {}, kind: any = "document") =>
  summarize(
    { status: 200, headers: { "content-type": type, ...headers }, body: Buffer.from(text) },
    { kind, extent: "body" },
  );

test("a build's id, a nonce, a timestamp and a file's hash are no change, and all else is", () => {
  const next = (id) => `self.__next_f.push([1,"0:{\\"b\\":\\"${id.repeat(21)}\\"}"])`;
  for (const [before, after] of [
    ['<script nonce="abcdefgh12">', '<script nonce="zyxwvuts34">'],
    ['{"buildId":"aaaaaa"} /static/aaaaaa/x', '{"buildId":"bbbbbb"} /static/bbbbbb/x'],
    ['<meta name="csrf-token" content="0123456789abcdef">', '<meta name="csrf-token" content="fedcba9876543210">'],
    [next("a"), next("b")],
    [
      'import "/a.vue?vue&type=style"; import "/b.ts"',
      'import "/a.vue?t=1798000000000&vue&type=style"; import "/b.ts?t=1798000000001"',
    ],
    ['<script src="/index-Ab12cd34.js">', '<script src="/index-Zy98xw76.js">'],
    ["\uFEFF<p>é</p>", "<p>é</p>"],
  ])
    assert.equal(summaryOf(before).digest, summaryOf(after).digest, before);
  for (const [before, after, type] of [
    ["<p>1798000000000</p>", "<p>1798000000001</p>"],
    ['<img src="/photo-Ab12cd34.png">', '<img src="/photo-Zy98xw76.png">'],
    ['{"buildId":"aaaaaa"}', '{"buildId":"bbbbbb"}', "application/json"],
    ['"/a-11111111.js" "/a-11111111.js"', '"/a-11111111.js" "/a-22222222.js"'],
  ])
    assert.notEqual(summaryOf(before, type).digest, summaryOf(after, type).digest, before);
});

test("a header counts where a page can act on it", () => {
  const differs = (name, kind, [a, b] = ["1", "2"]) =>
    summaryOf("", "text/plain", { [name]: a }, kind).digest !== summaryOf("", "text/plain", { [name]: b }, kind).digest;
  assert.deepEqual(
    [
      differs("x-total-count", "data"),
      differs("content-security-policy", "document"),
      differs("set-cookie", "document", ["ab=1", "cd=1"]),
    ],
    [true, true, true],
  );
  assert.deepEqual(
    [differs("date", "data"), differs("x-request-id", "data"), differs("x-total-count", "asset")],
    [false, false, false],
  );
});

test("two answers that named one file must go on naming one", () => {
  const bindings = (...names) =>
    bindingsDigest(
      names.map((name) => summaryOf(`"/${name.repeat(8)}.js"`)),
      [],
    );
  assert.equal(bindings("1", "1"), bindings("2", "2"));
  assert.notEqual(bindings("1", "1"), bindings("1", "2"));
});

test("a login is the same user whatever its tokens", () => {
  const jwt = (claims) => `eyJhbGciOiJub25lIn0.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.c2ln`;
  const digestOf = (sid, user) =>
    loginDigest(
      loginValues({
        storageState: { cookies: [{ name: "sid", value: sid }], origins: [] },
        sessionStorage: { user: JSON.stringify(user) },
      } as any),
    );
  const ada = digestOf("1", { role: "admin", id: jwt({ name: "Ada", iat: 1798000000 }) });
  assert.equal(digestOf("2", { role: "admin", id: jwt({ name: "Ada", iat: 1798000009 }) }), ada);
  assert.notEqual(digestOf("1", { role: "viewer", id: jwt({ name: "Ada", iat: 1798000000 }) }), ada);
  assert.notEqual(digestOf("1", { role: "admin", id: jwt({ name: "Grace", iat: 1798000000 }) }), ada);
});

test("a template holds no value, and gives its text back", () => {
  const word = fc.stringMatching(/^[ab$&]{6,9}$/);
  fc.assert(
    fc.property(fc.array(word, { maxLength: 4 }), fc.array(word, { maxLength: 4 }), (secrets, others) => {
      const text = [...secrets, ...others].toSorted().join("/");
      const values = new Map(secrets.map((secret, index) => [`n${index}`, secret]));
      const template = withReferences(text, values);
      assert.ok(secrets.every((secret) => !template.includes(secret)));
      assert.equal(
        withValues(template, (name) => values.get(name)!),
        text,
      );
    }),
  );
});
