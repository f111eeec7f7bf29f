// Pure: what a field's name and value suggest. A name only ever adds to what is replaced.
import type { Field } from "../json-values.js";
import { EMAIL, UUID } from "./shapes.js";

export const SECRET_NAME =
  /token|secret|passw(or)?d|passphrase|pwd|jwt|credential|bearer|cookie|ticket_?id$|[cx]srf|signature|(^|[^a-z])(auth|authorization|session|sid|sig|jti|nonce|salt)$|sess(ion)?[_-]?(id|state)|_hash$|code_verifier|(api|access|private|auth|signing|encryption|master|session|license|app)[_-]?key/i;
const PASSWORD_NAME = /(passw(or)?d|passphrase|pwd|secret)$/i;
const PERSONAL_NAME =
  /e-?mail|phone|mobile|(first|last|full|middle|family|given|sur|user|display|nick|customer)[_-]?name|address|street|zip|postal|postcode|birth|^dob$|ssn|iban|passport|salary|(account|card|routing|tax)[_-]?(number|no|id)$/i;
const PERSONAL_VALUE =
  /^(\+\d[\d ()-]{7,}|\(?\d{3}\)?[ -]\d{3}-\d{4}|(?!127\.|0\.)\d{1,3}(\.\d{1,3}){3}|[A-Z]{2}\d\d[A-Z\d ]{12,30})$/;

/** Not a word, a date, an amount or an address, which a field such as `tokenType` or `passwordChangedAt` has. */
export function looksLikeToken(value: string): boolean {
  const isPlain =
    /\s|^\d{4}-\d\d-\d\d|^[\d.+-]{1,15}$|^(https?:)?\/|^[A-Z]?[a-z]{1,15}([ _.-]?[A-Z]?[a-z]{2,15}){0,3}$|^[A-Z_]+$/;
  return value.length >= 8 && !(value.length > 200 ? /\s/ : isPlain).test(value) && !EMAIL.test(value);
}

/** A name in code, such as "auth.signIn:done[0]", is made of words. */
export function looksRandom(value: string): boolean {
  const isWords = (run: string): boolean =>
    /^([A-Z]?[a-z]{2,16}|[A-Z]{2,16}(?![a-z])){1,6}\d{0,2}$/.test(run) && !/[^aeiouy\d]{6}/i.test(run);
  return (
    looksLikeToken(value) &&
    (UUID.test(value) ||
      value.split(/[^A-Za-z\d]/).some((run) => run.length >= 6 && (run.length > 40 || !isWords(run))))
  );
}

/** A translation has such fields too, with a label for a value. */
export function isPasswordField({ name, path }: Field, value: string): boolean {
  const isLabel =
    /^\p{Lu}[\p{Ll}]+([ ,'’]+\p{L}+)*[.?!:…]?$/u.test(value.slice(0, 200)) ||
    path.some((key) => /^errors?$/i.test(key));
  return (
    PASSWORD_NAME.test(name) && !/^(true|false|null|[01]|x*|\*+)$/.test(value) && !isLabel && !looksLikeToken(value)
  );
}

export function isSecretField({ name, path }: Field, value: string): boolean {
  const parent = path.findLast((key, index) => index < path.length - 1 && !/^\d+$/.test(key)) ?? "";
  const isNamed =
    SECRET_NAME.test(name) || (/^(value|key|access|refresh|data|hash)$/i.test(name) && SECRET_NAME.test(parent));
  // A token may be any text at all, where its field is named as nothing else.
  const isPlainlyNamed =
    /(token|secret|[a-z_-]key)$/i.test(name) && /^\S{12,}$/.test(value) && !/^(https?:)?\//.test(value);
  return isNamed && (looksLikeToken(value) || isPlainlyNamed);
}

export function looksPersonal({ name }: Field, value: string): boolean {
  if (value.length > 200 || /^(true|false|null|)$/.test(value)) return false;
  return PERSONAL_NAME.test(name) || EMAIL.test(value) || PERSONAL_VALUE.test(value);
}

/** "email" is that field anywhere, "user.email" only under `user`, and "address" also all that is under it. */
export function fieldMatcher(names: string[]): (field: Field) => boolean {
  const wanted = names.map((name) => `.${name.toLowerCase()}.`);
  return ({ name, path }) => {
    if (wanted.length === 0) return false;
    const keys = `.${[...path.filter((key) => !/^\d+$/.test(key)), name].join(".").toLowerCase()}.`;
    return wanted.some((each) => keys.includes(each));
  };
}
