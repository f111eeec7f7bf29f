// Carries the CryptoKeys in IndexedDB from one browser context to another, which Playwright's storage state does not.
// The functions that are given to a page use nothing around them.
import type { BrowserContext, Page } from "playwright";

export interface StoredKey {
  database: string;
  store: string;
  /** The record's position in its store, and the key's place in the record. */
  index: number;
  path: string[];
  jwk: JsonWebKey;
  algorithm: { name: string };
  usages: KeyUsage[];
}

/** Call it before a login. An app makes its keys so that they cannot be read, and these have to be. */
export async function keepKeysReadable(context: BrowserContext): Promise<void> {
  await context.addInitScript(() => {
    const positionsOfExtractable = { generateKey: 1, importKey: 3, deriveKey: 3, unwrapKey: 5 };
    for (const [method, position] of Object.entries(globalThis.SubtleCrypto ? positionsOfExtractable : {})) {
      const real = Reflect.get(SubtleCrypto.prototype, method) as (...args: unknown[]) => Promise<unknown>;
      Reflect.set(SubtleCrypto.prototype, method, function (this: SubtleCrypto, ...args: unknown[]) {
        // The keys that others are derived from can never be read.
        return real.apply(this, args.with(position, true)).catch(() => real.apply(this, args));
      });
    }
  });
}

/** Without `given`, lists the origin's keys. With it, puts those in place. */
async function visitKeys(given?: StoredKey[]): Promise<(StoredKey | "unreadable")[]> {
  const found: (StoredKey | "unreadable")[] = [];
  const result = <T>(request: IDBRequest<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      request.addEventListener("success", () => resolve(request.result));
      request.addEventListener("error", () => reject(request.error));
    });
  const keysIn = (value: unknown, path: string[]): [string[], CryptoKey][] => {
    if (value instanceof CryptoKey) return [[path, value]];
    const isPlain = typeof value === "object" && value !== null && !ArrayBuffer.isView(value) && path.length < 8;
    return isPlain ? Object.entries(value).flatMap(([name, inner]) => keysIn(inner, [...path, name])) : [];
  };
  const withValue = (holder: unknown, [name, ...rest]: string[], key: CryptoKey): unknown =>
    name === undefined
      ? key
      : Object.assign(holder as object, { [name]: withValue(Reflect.get(holder as object, name), rest, key) });
  for (const { name: database = "" } of globalThis.CryptoKey ? await indexedDB.databases() : []) {
    const connection = await result(indexedDB.open(database));
    for (const store of connection.objectStoreNames) {
      const open = (mode?: IDBTransactionMode): IDBObjectStore =>
        connection.transaction(store, mode).objectStore(store);
      const [ids, records] = [await result(open().getAllKeys()), await result<unknown[]>(open().getAll())];
      for (const [index, record] of given ? [] : records.entries()) {
        for (const [path, key] of keysIn(record, [])) {
          const { publicExponent: _exponent, ...algorithm } = key.algorithm as RsaKeyAlgorithm;
          const jwk = key.extractable && (await crypto.subtle.exportKey("jwk", key));
          found.push(jwk ? { database, store, index, path, jwk, algorithm, usages: key.usages } : "unreadable");
        }
      }
      for (const { index, path, jwk, algorithm, usages, ...place } of given ?? []) {
        if (place.database !== database || place.store !== store) continue;
        records[index] = withValue(
          records[index],
          path,
          await crypto.subtle.importKey("jwk", jwk, algorithm, true, usages),
        );
        const writable = open("readwrite");
        await result(writable.put(records[index], writable.keyPath === null ? ids[index] : undefined));
      }
      // It waits for the writes to be committed.
      await result(open().count());
    }
    connection.close();
  }
  return found;
}

export async function readKeys(page: Page): Promise<{ keys: StoredKey[]; hasUnreadable: boolean }> {
  const found = await page.evaluate(visitKeys, undefined);
  return { keys: found.filter((key) => key !== "unreadable"), hasUnreadable: found.includes("unreadable") };
}

/** Call it once the context has its storage state, and before the app loads. Nothing is asked of the server. */
export async function restoreKeys(context: BrowserContext, origin: string, keys: StoredKey[]): Promise<void> {
  const page = await context.newPage();
  await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(origin);
  await page.evaluate(visitKeys, keys);
  await page.close();
}
