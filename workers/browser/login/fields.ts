// Finds a login form by its structure.
import { FRAME } from "../../common/landmarks.js";
import { parentOf } from "../runtime/clipping.js";
import { chooseSubmit } from "./submit.js";

const TEXT_TYPES = /^(text|email|tel|number)$/;
const BUTTON = "button, input:is([type=submit], [type=button], [type=image]), [role=button]";

export interface Form {
  password?: HTMLInputElement | undefined;
  name?: HTMLInputElement | undefined;
  submit?: Element | undefined;
  /** The fields that are empty, and neither of the above. */
  others: HTMLInputElement[];
}

/** In document order, with what open shadow roots hold. */
export function allElements(root: Document | ShadowRoot = document): Element[] {
  return [...root.querySelectorAll("*")].flatMap((element) =>
    element.shadowRoot ? [element, ...allElements(element.shadowRoot)] : element,
  );
}

/** A field that is there only for password managers, or as a trap for robots, is tiny or off the screen. */
export function isUsable(element: Element): boolean {
  const { width, height, right, bottom } = element.getBoundingClientRect();
  return (
    Math.min(width, height) > 4 &&
    right + scrollX > 0 &&
    bottom + scrollY > 0 &&
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true })
  );
}

export function isButton(element: Element): boolean {
  return element.matches(BUTTON);
}

export function isTextField(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && TEXT_TYPES.test(element.type) && !element.disabled;
}

function isPassword(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && element.type === "password" && !element.disabled;
}

export function declares(field: HTMLInputElement | undefined, purpose: string): boolean {
  return field?.matches(`[autocomplete~="${purpose}" i]`) ?? false;
}

function holds(box: Element, element: Element): boolean {
  for (let next: Element | undefined = element; next; next = parentOf(next)) if (next === box) return true;
  return false;
}

/** A button in the field's own row shows the password or clears it. */
function isBeside(button: Element, field: Element): boolean {
  const [a, b] = [button.getBoundingClientRect(), field.getBoundingClientRect()];
  return a.top < b.bottom && b.top < a.bottom && !button.matches("[type=submit]") && (a.width < 60 || a.left < b.right);
}

/** A field's form, or else the smallest box that also has a button to send it with. */
function groupOf(field: HTMLInputElement, usable: Element[]): { members: Element[]; submit: Element | undefined } {
  const buttons = usable.slice(usable.indexOf(field)).filter((each) => isButton(each) && !isBeside(each, field));
  let box: Element = field.form ?? field;
  for (let next = parentOf(box); !field.form && next && !buttons.some((each) => holds(box, each)); next = parentOf(box))
    box = next;
  const own = buttons.filter((button) => holds(box, button));
  const submit = own.length > 0 ? chooseSubmit(own) : buttons[0];
  return { members: usable.filter((element) => holds(box, element)), submit };
}

function formAround(password: HTMLInputElement, usable: Element[]): Form[] {
  const { members, submit } = groupOf(password, usable);
  const fields = members.filter(isTextField);
  const before = fields.filter((field) => members.indexOf(field) < members.indexOf(password));
  const name = before.find((field) => declares(field, "username")) ?? before.at(-1);
  const others = fields.filter((field) => field !== name && !field.value);
  // A form that wants the password twice, or much else, makes an account or changes one.
  const isLogin = members.filter(isPassword).length === 1 && others.length <= 1;
  const boxes = members.filter((each): each is HTMLInputElement =>
    each.matches("input[type=checkbox]:required:not(:checked)"),
  );
  return isLogin ? [{ password, name, submit, others: [...others, ...boxes] }] : [];
}

function doubtOf({ password, others }: Form): number {
  return (
    others.length + Number(declares(password, "new-password")) * 2 - Number(declares(password, "current-password"))
  );
}

export function findPasswordForm(usable: Element[]): Form | undefined {
  const forms = usable.filter(isPassword).flatMap((password) => formAround(password, usable));
  return forms.toSorted((a, b) => doubtOf(a) - doubtOf(b))[0];
}

/** The first page of a login that has two. */
export function findNameForm(usable: Element[]): Form | undefined {
  const fields = usable.filter(isTextField);
  // A search or a newsletter's field stands in the frame, or above the page's title.
  const title = usable.findIndex((element) => element.localName === "h1");
  const own =
    fields.length === 1 ? fields : fields.filter((field) => !field.closest(FRAME) && usable.indexOf(field) > title);
  const name = fields.find((field) => declares(field, "username")) ?? (own.length === 1 ? own[0] : undefined);
  return name && !usable.some(isPassword) ? { name, submit: groupOf(name, usable).submit, others: [] } : undefined;
}
