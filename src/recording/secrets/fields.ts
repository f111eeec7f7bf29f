// Pure: what a field's name and value suggest. A name only ever adds to what is replaced.
import type { Field } from "../json-values.js";
import { EMAIL, UUID } from "./shapes.js";

/** Whatever its value looks like. */
const CREDENTIAL =
  /(^|access|refresh|id|auth|api|[cx]srf|session|bearer|reset|private|client|user|authenticity|security)[_-]?(token|secret)s?$|(api|access|private|auth|secret|signing|encryption|master|session|account|licen[sc]e)[_-]?keys?$|(backup|recovery)[_-]?codes?$|^(authorization|jsessionid|phpsessid)$/i;
/** If its value looks random. */
const MAY_BE_SECRET =
  /(token|secret|passw(or)?d|passphrase|pwd|jwt|credential|bearer|cookie|ticket|signature|hash|verifier|(?<!public_?|publishable_?|^)key)s?(_?(id|value|digest))?$|[cx]srf|(^|[^a-z])(auth|session|sid|sig|jti|nonce|salt)$|sess(ion)?[_-]?(id|state)$/i;
const PASSWORD_NAME = /(passw(or)?d|passphrase|pwd|secret)$|^(pass|pin|pin_?code|cv[vc]2?|otp)$/i;
const PERSONAL_NAME =
  /e-?mail|phone|mobile|(first|last|full|middle|family|given|sur|user|display|nick|customer)[_-]?name|address|street|zip|postal|postcode|birth|^dob$|ssn|iban|passport|salary|(account|card|routing|tax)[_-]?(number|no|id)$/i;
const PERSONAL_VALUE =
  /^(\+\d[\d ()-]{7,}|\(?\d{3}\)?[ -]\d{3}-\d{4}|(?!127\.|0\.)\d{1,3}(\.\d{1,3}){3}|[A-Z]{2}\d\d[A-Z\d ]{12,30})$/;
/** The server has hidden it already. */
const MASKED = /[•…]|\*{3}|^x*$/;

export function isSecretName(name: string): boolean {
  // A commit's or a file's hash is data.
  const isDigest = /hash/i.test(name) && !/pass|token|secret|^(at|c)_/i.test(name);
  return CREDENTIAL.test(name) || (MAY_BE_SECRET.test(name) && !isDigest);
}

/** It says who asks, and so never what is asked for. A bare "token" may be a cursor or a currency. */
export function isOnlyCredential(name: string): boolean {
  return (CREDENTIAL.test(name) && !/^tokens?$/i.test(name)) || /[cx]srf|^(key|sig|signature|jwt|sid)$/i.test(name);
}

/** Not a word, a date, an amount or an address, which a field such as `tokenType` or `passwordChangedAt` has. */
export function looksLikeToken(value: string): boolean {
  const isPlain =
    /\s|^\d{4}-\d\d-\d\d|^[\d.+-]{1,15}$|^(https?:)?\/|^[A-Z]?[a-z]{1,15}([ _.-]?[A-Z]?[a-z]{2,15}){0,3}$|^[A-Z_]+$/;
  return (
    value.length >= 8 && !(value.length > 200 ? /\s/ : isPlain).test(value) && !EMAIL.test(value) && !MASKED.test(value)
  );
}

/** A name in code, such as "auth.signIn:done[0]", is made of words. */
export function looksRandom(value: string): boolean {
  const isWords = (run: string): boolean =>
    /^([A-Z]?[a-z]{2,16}|[A-Z]{2,16}(?![a-z])){1,6}\d{0,2}$/.test(run) && !/[^aeiouy\d]{6}/i.test(run);
  const runs = value.split(/[^A-Za-z\d]/);
  return (
    looksLikeToken(value) &&
    (UUID.test(value) || runs.some((run) => run.length >= 6 && (run.length > 24 || !isWords(run))))
  );
}

/** A translation has such fields too, with a label for a value. */
export function isPasswordField({ name, path, isText }: Field, value: string): boolean {
  const isLabel =
    /^(\p{Lu}[\p{Ll}]+([ ,'’]+\p{L}+)*[.?!:…]?|PIN|CV[VC]|OTP)$/u.test(value.slice(0, 200)) ||
    path.some((key) => /^errors?$/i.test(key));
  // A count of tests that pass.
  const isCount = !isText && /^pass$/i.test(name);
  return (
    PASSWORD_NAME.test(name) && !/^(true|false|null|[01])$/.test(value) && !MASKED.test(value) && !isLabel && !isCount
  );
}

export function isSecretField({ name, path }: Field, value: string): boolean {
  const [parent = "", last = ""] = path.filter((key) => !/^\d+$/.test(key)).slice(-2);
  const names = [name, ...(/^(value|key|access|refresh|data|hash)$/i.test(last) ? [parent] : [])];
  const isAnyText = /^\S{8,}$/.test(value) && !/^(https?:)?\/|^\p{Lu}\p{Ll}+$/u.test(value) && !MASKED.test(value);
  const isHashed = PASSWORD_NAME.test(name) && value.length >= 20 && looksLikeToken(value);
  return (
    isHashed || names.some((each) => (CREDENTIAL.test(each) ? isAnyText : isSecretName(each) && looksRandom(value)))
  );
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
