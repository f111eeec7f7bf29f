// Pure: the secrets in text that is not JSON: an address, markup, a config file or a key.
import { VENDOR_TOKEN } from "../../report/redact.js";
import { isPasswordField, isSecretField, looksRandom } from "./fields.js";

const NAMED_VALUE = /(?<![\w.-])([\w.-]{2,40})\s{0,3}(?::|=>?|>)\s{0,3}["']?(?=([^\s"'<>&;,\\]{4,2000}))/g;
const ON_ITS_LINE = /^[ \t-]*(?:export )?([\w.-]{2,40}) ?[:=] ?["']?([^\r\n]{4,200}?)["']?[ \t]*\r?$/gm;
const TAG = /<(?:input|meta)\b[^<>]{1,4000}>/gi;
const BY_SHAPE = new RegExp(String.raw`${VENDOR_TOKEN.source}|(?<=\bBearer )[\w.~+/=-]{12,}`, "g");
const IN_ADDRESS = /:\/\/[^\s/:@"]{0,60}:([^\s/@"]{4,200})@/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----([^]{0,20000}?)-----END/g;
/** Whoever has such an address can use it. */
const CAPABILITY =
  /(?:hooks\.|webhook|reset|invit|verif|confirm|magic|unsubscribe|activat)[\w.-]{0,40}(\/[\w./-]{16,400})/gi;

export interface Found {
  value: string;
  name: string;
  isPassword: boolean;
}

function inField(name: string, value: string): Found[] {
  const field = { name: name.replace(/.*\./, ""), path: [], isText: true };
  if (isSecretField(field, value)) return [{ value, name, isPassword: false }];
  return isPasswordField(field, value) && !/^[{[(<$]|^[a-z]+$/.test(value) ? [{ value, name, isPassword: true }] : [];
}

function inTag(tag: string): Found[] {
  const attribute = (names: string): string =>
    new RegExp(String.raw`\s(?:${names})=\\?["']?([^"'\\>]*)`, "i").exec(tag)?.[1] ?? "";
  return inField(attribute("type") === "password" ? "password" : attribute("name"), attribute("value|content"));
}

export function secretsInText(text: string): Found[] {
  // Most values are a few words or a date.
  if (!/[=<_/]|\D:|[\w-]{19}|Bearer/.test(text)) return [];
  const tokens = (values: string[], name: string): Found[] =>
    values.map((value) => ({ value, name, isPassword: false }));
  const groups = (pattern: RegExp): string[] => Array.from(text.matchAll(pattern), ([, group = ""]) => group);
  return [
    ...tokens(
      groups(PRIVATE_KEY).flatMap((key) => key.split(/\\[rn]|\s/)),
      "private key",
    ),
    ...tokens(text.match(BY_SHAPE) ?? [], "token"),
    ...tokens(
      groups(CAPABILITY).flatMap((path) => path.split("/").filter((part) => part.length >= 16 && looksRandom(part))),
      "address",
    ),
    ...groups(IN_ADDRESS).map((value) => ({ value, name: "address", isPassword: true })),
    ...(text.match(TAG) ?? []).flatMap(inTag),
    ...[...text.matchAll(ON_ITS_LINE)].flatMap(([, name = "", value = ""]) => inField(name, value)),
    ...[...text.matchAll(NAMED_VALUE)].flatMap(([, name = "", value = ""]) => inField(name, value)),
  ];
}
