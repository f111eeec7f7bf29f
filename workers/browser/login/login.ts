// Reads a page for the job that signs in. It needs no runtime, since a login may be in a pop-up.
import type { LoginPage } from "../../common/login-page.js";
import { allElements, declares, findNameForm, findPasswordForm, isButton } from "./fields.js";
import { isTextField, isUsable } from "./fields.js";
import { labelOf, submitsForm } from "./submit.js";

/** A login has a few links to help and terms, and a few lines of text. */
const BARE = { controls: 12, texts: 30 };
const LONGEST_CODE = 8;
const MAX_TEXTS = 300;
const MAX_WAYS = 200;

export interface Reading {
  facts: LoginPage;
  name: HTMLInputElement | undefined;
  password: HTMLInputElement | undefined;
  submit: Element | undefined;
  /** In the order of `facts.ways`. */
  ways: Element[];
}

function isForCode(field: HTMLInputElement): boolean {
  const isShort = field.maxLength > 0 && field.maxLength <= LONGEST_CODE;
  return declares(field, "one-time-code") || isShort || field.inputMode === "numeric" || field.type === "number";
}

function ownText(element: Element): string {
  const parts = [...element.childNodes].filter((node) => node instanceof Text).map(({ data }) => data);
  return parts.join(" ").replace(/\s+/g, " ").trim().slice(0, 300);
}

export function read(): Reading {
  const all = allElements();
  const usable = all.filter(isUsable);
  const fields = usable.filter(isTextField);
  const controls = usable.filter((element) => isButton(element) || element instanceof HTMLAnchorElement);
  const texts = usable.map(ownText).filter(Boolean).slice(0, MAX_TEXTS);
  const isBare = controls.length <= BARE.controls && texts.length <= BARE.texts;
  const form = findPasswordForm(usable) ?? findNameForm(usable);
  const { name, password } = form ?? {};
  const asksForCode = isBare && fields.length > 0 && fields.every(isForCode) && !declares(name, "username");
  const formOf = (element: Element): HTMLFormElement | null => element.closest("form");
  const senders = controls.filter((each) => formOf(each) && submitsForm(each));
  // A button of a form with fields sends what is typed there.
  const ways = controls.filter(
    (each) => !isButton(each) || !formOf(each) || !fields.some((field) => formOf(field) === formOf(each)),
  );
  const byEnter = senders.find(
    (each) => formOf(each) === (password ?? name)?.form && form?.submit && submitsForm(form.submit),
  );
  const hasHiddenPassword = Boolean(name?.form?.querySelector("[type=password]"));
  return {
    name,
    password,
    submit: form ? form.submit : senders[0],
    ways: ways.slice(0, MAX_WAYS),
    facts: {
      asksFor: password ? "password" : asksForCode ? "code" : name && "name",
      hasNameField: name !== undefined && !name.readOnly,
      isDeclared: password ? declares(password, "current-password") : declares(name, "username") || hasHiddenPassword,
      isForNewAccount: declares(password, "new-password"),
      takesEmail: name?.type === "email" || declares(name, "email"),
      otherRequired: form?.others.filter(({ required }) => required).length ?? 0,
      action: labelOf(form?.submit),
      isEnterAnother: byEnter !== undefined && byEnter !== form?.submit,
      isBare,
      canConfirm: !form && fields.length === 0 && senders.length === 1,
      texts,
      alerts: usable
        .filter((each) => each.closest("[role=alert]"))
        .map(ownText)
        .filter(Boolean),
      ways: ways.slice(0, MAX_WAYS).map((element) => ({
        text: labelOf(element),
        url: element instanceof HTMLAnchorElement && /^https?:/.test(element.href) ? element.href : undefined,
      })),
    },
  };
}
