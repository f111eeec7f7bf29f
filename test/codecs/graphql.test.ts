import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { BatchHttpLink } from "@apollo/client/link/batch-http";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { buildSchema, graphql } from "graphql";
import { splitRequest } from "../../workers/mocks/codecs/all.js";
import { mockedFetch } from "../support/mocked-fetch.js";

const schema = buildSchema(
  "type Query { me: String, orders: [Order] } type Order { name: String } type Mutation { pay: String }",
);
const [ME, ORDERS, PAY] = ["query Me { me }", "query Orders { orders { name } }", "mutation Pay { pay }"].map((text) =>
  gql(text),
);
const clientWith = (link) => new ApolloClient({ link, cache: new InMemoryCache() });

test("each operation of a batch has its own fate", async () => {
  async function ordersWith(mock) {
    const ran: string[] = [];
    const fetch = mockedFetch([{ operation: "Orders", ...mock }], async (request) => {
      const run = ({ query, operationName }) => {
        ran.push(operationName);
        return graphql({ schema, source: query, rootValue: { me: "Ada", orders: [{ name: "Lamp" }] } });
      };
      return Response.json(await Promise.all((await request.json()).map(run)));
    });
    const client = clientWith(new BatchHttpLink({ uri: "http://app.test/graphql", fetch }));
    const [me, orders]: any[] = await Promise.allSettled([ME, ORDERS].map((query) => client.query({ query })));
    assert.deepEqual(me.value.data, { me: "Ada" });
    return [orders.value?.data.orders ?? orders.reason.message, ran];
  }
  assert.deepEqual(await ordersWith({ status: 500 }), ["Failed with status 500", ["Me"]]);
  assert.deepEqual(await ordersWith({ json: { data: { orders: [] } } }), [[], ["Me"]]);
  assert.deepEqual(await ordersWith({ live: { change: "empty" } }), [[], ["Me", "Orders"]]);
});

function describe(url, { method = "POST", body, headers = {} }: any) {
  const { calls } = splitRequest({ url, method, body, headers, type: "fetch" });
  return calls.map(({ operation, access }) => `${operation} ${access}`).join();
}

test("a persisted operation is a read only where its method says so", async () => {
  const seen: string[] = [];
  const fetch = async (url, init) => (seen.push(describe(url, init)), Response.json({ data: { me: "", pay: "" } }));
  const sha256 = (text) => createHash("sha256").update(text).digest("hex");
  const persisted = new PersistedQueryLink({ sha256, useGETForHashedQueries: true });
  const client = clientWith(persisted.concat(new HttpLink({ uri: "http://app.test/graphql", fetch })));
  await client.query({ query: ME });
  await client.mutate({ mutation: PAY });
  assert.deepEqual(seen, ["Me read", "Pay unknown"]);
});

test("operations are named by Relay's ids, by their first field, and by the one that a document picks", () => {
  const post = (payload) => describe("http://h/gql", { body: JSON.stringify(payload) });
  assert.equal(post({ doc_id: "a1b2", variables: {} }), "a1b2 unknown");
  assert.equal(post({ query: "{ all: orders { id } }" }), "orders read");
  assert.equal(post({ query: 'query A { a(text: "} mutation B {") }' }), "A read");
  assert.equal(post({ query: "query A { a } mutation B { b }", operationName: "B" }), "B write");
  assert.equal(post([{ query: "query A { a }" }, { query: "mutation B { b }" }]), "A read,B write");
  assert.equal(post({ id: 7, query: "lamp" }), "undefined unknown");
  const form = { body: "doc_id=77&variables=%7B%7D", headers: { "content-type": "application/x-www-form-urlencoded" } };
  assert.equal(describe("http://h/gql", form), "77 unknown");
});
