// Pure: the browser hands over a text body as it has decoded it, and a replay needs the bytes that came.
import { isUtf8 } from "node:buffer";

/** What Windows-1252, which the browser reads Latin-1 as, has from 0x80 on. */
const WINDOWS_LETTERS = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

function asLatin1(body: Buffer): Buffer | undefined {
  const text = body
    .toString()
    .replace(/[\u0100-\uffff]/g, (letter) =>
      WINDOWS_LETTERS.includes(letter) ? String.fromCharCode(0x80 + WINDOWS_LETTERS.indexOf(letter)) : letter,
    );
  return /[\u0100-\uffff]/.test(text) ? undefined : Buffer.from(text, "latin1");
}

export function asSent(body: Buffer, type: string): { body: Buffer; type: string } {
  const charset = /charset="?([\w-]+)/i.exec(type)?.[1];
  if (!isUtf8(body) || /^utf-?8$/i.test(charset ?? "")) return { body, type };
  const bytes = charset || type.startsWith("text/") ? asLatin1(body) : undefined;
  if (!charset) return { body: bytes && isUtf8(bytes) ? bytes : body, type };
  const isLatin1 = /^(iso-8859-1|latin1|windows-1252|us-ascii)$/i.test(charset);
  return isLatin1 && bytes ? { body: bytes, type } : { body, type: type.replace(charset, "utf-8") };
}
