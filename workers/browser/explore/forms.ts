// Forms, with or without a <form>.
import { FIELD, tidy, type Look } from "./look.js";

const TEXT_FIELD =
  "textarea, input:is(:not([type]), [type=text], [type=email], [type=password], [type=url], [type=tel], [type=number])";
const SEARCH =
  "[type=search], [role=searchbox], [role=search] *, search *, [placeholder*=search i], [placeholder*=filter i]";
const BUTTON = "button, input[type=submit], input[type=button], [role=button]";
const SUBMITS =
  /^(save|submit|create|add|update|apply|send|invite|confirm|continue|next|ok|sign ?(in|up)|log ?in|register)\b/i;

function fieldsOf(form: Element, look: Look): HTMLInputElement[] {
  return [...form.querySelectorAll<HTMLInputElement>(FIELD)].filter(
    (field) => look.has(field) && !field.matches(`${SEARCH}, :disabled`),
  );
}

/** The form that this element could submit. A dialog with fields is one, whatever its markup. */
export function formOf(element: Element): Element | undefined {
  if (!element.matches(`${BUTTON}, input`)) return undefined;
  return (element as Partial<HTMLButtonElement>).form ?? element.closest("dialog, [role=dialog]") ?? undefined;
}

/** Its button, or else the field in which Enter submits it. */
export function submitOf(form: Element, look: Look): Element | undefined {
  const fields = fieldsOf(form, look);
  if (!fields.some((field) => !field.matches("[type=checkbox], [type=radio], [readonly]"))) return undefined;
  const isOwn = (button: Element): boolean =>
    look.has(button) && formOf(button) === form && !button.matches("[aria-haspopup], [role=combobox], [role=tab]");
  const buttons = [...form.querySelectorAll(BUTTON), ...(form instanceof HTMLFormElement ? form.elements : [])].filter(
    (button) => button.matches(BUTTON) && isOwn(button),
  );
  const named = buttons.findLast((button) => SUBMITS.test(tidy(button.textContent || button.getAttribute("value"))));
  if (!(form instanceof HTMLFormElement)) return form.querySelector("form [type=submit]") ? undefined : named;
  const hasButtonBeside = form.closest("dialog, [role=dialog]") !== null;
  return (
    buttons.findLast((button) => button.matches("[type=submit]")) ??
    named ??
    buttons.findLast((button) => button.matches("button:not([type])")) ??
    (hasButtonBeside ? undefined : fields.find((field) => field.matches(TEXT_FIELD) && field.localName === "input"))
  );
}

/** The fields that take text, and whether each has some. */
export function textFieldsOf(submit: Element, look: Look): HTMLInputElement[] {
  const form = formOf(submit);
  return form
    ? fieldsOf(form, look).filter((field) => field.matches(TEXT_FIELD) && !field.matches("[readonly], [role=combobox]"))
    : [];
}
