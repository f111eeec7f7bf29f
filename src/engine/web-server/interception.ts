import { generateKeyPairSync, type KeyObject } from "node:crypto";

const PRELOAD = new URL("../../../workers/server/preload.js", import.meta.url).href;

/** The run's secret signs each cell's requests. A server gets only the key that checks them, and so has no secret to leak. */
export class ServerInterception {
  readonly #keys = generateKeyPairSync("ed25519");

  get privateKey(): KeyObject {
    return this.#keys.privateKey;
  }

  addTo(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return {
      ...env,
      NODE_OPTIONS: `${env.NODE_OPTIONS ?? ""} --import=${PRELOAD}`.trim(),
      STATECRAFT_PUBLIC_KEY: this.#keys.publicKey.export({ format: "der", type: "spki" }).toString("base64"),
    };
  }
}
