// A read's query and headers are private, and a report travels. So they are encrypted, with a key that stays behind.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "../shared/files.js";

const [IV_BYTES, TAG_BYTES] = [12, 16];

function readKey(): Buffer {
  const file = path.join(homedir(), ".cache", "statecraft", "key");
  const given = process.env.STATECRAFT_KEY;
  if (!given && !fs.existsSync(file)) {
    fs.mkdirSync(path.dirname(file), PRIVATE_FOLDER);
    fs.writeFileSync(file, randomBytes(32).toString("hex"), PRIVATE_FILE);
  }
  return createHash("sha256")
    .update(given || fs.readFileSync(file))
    .digest();
}

/** Gives nothing where no key can be kept. */
export function seal(value: unknown): string | undefined {
  try {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv("aes-256-gcm", readKey(), iv);
    const content = [cipher.update(gzipSync(serialize(value))), cipher.final()];
    return Buffer.concat([iv, cipher.getAuthTag(), ...content]).toString("base64");
  } catch {
    return undefined;
  }
}

/** Gives nothing for what another key has sealed, or what has been altered since. */
export function unseal(sealed: string): unknown {
  try {
    const bytes = Buffer.from(sealed, "base64");
    const decipher = createDecipheriv("aes-256-gcm", readKey(), bytes.subarray(0, IV_BYTES));
    decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
    return deserialize(
      gunzipSync(Buffer.concat([decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), decipher.final()])),
    );
  } catch {
    return undefined;
  }
}
