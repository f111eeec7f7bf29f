import { isShown } from "../browser/survey/boxes.js";
import { suspect, type Suspect } from "../browser/survey/describe.js";
import { contentTexts } from "../browser/survey/prose.js";
import type { Survey } from "../browser/survey/survey.js";
import { FRAME } from "../common/landmarks.js";
import { unstretched } from "../common/stretch.js";
import type { Check } from "./check.js";

/** A login page has little else to say, and a mere "Please sign in" less. */
const MAX_TEXTS = { besideForm: 8, withoutForm: 2 };
const STEM_LENGTH = 5;
const NAME_FIELD = "input:is(:not([type]), [type=text], [type=email], [type=tel])";
const WAY_OUT = "Give the scan a login, or set auth: false if this state is meant to be signed out.";

/** As /anmelden and "Anmelden" do, in any language. */
function isNamedIn(address: string, button: Element): boolean {
  const letters = (text: string): string => text.normalize("NFKD").toLowerCase().replace(/\P{L}/gu, "");
  const label = letters(unstretched(button.textContent || (button.getAttribute("value") ?? "")));
  return label.length > 1 && letters(address).includes(label.slice(0, STEM_LENGTH));
}

function findLogin(survey: Survey): Suspect[] {
  const { signedInPlace, hasOnlyRefusals } = survey.settings;
  if (signedInPlace === undefined) return [];
  const shown = (selector: string): Survey["parts"] =>
    survey.parts.filter((part) => part.element.matches(selector) && isShown(part) && !survey.isExempt(part));
  const [password, another] = shown("input[type=password]");
  const texts = contentTexts(survey).length;
  if (password && shown("button, input[type=submit]").some(({ element }) => isNamedIn(signedInPlace, element)))
    return [];
  if (hasOnlyRefusals && texts <= (password ? MAX_TEXTS.besideForm : MAX_TEXTS.withoutForm))
    return [{ message: `The page got no data, only a 401, and so is signed out. ${WAY_OUT}`, cause: "login" }];
  if (!password || another || password.element.matches("[autocomplete~=new-password]")) return [];
  const names = shown(NAME_FIELD).length;
  // On a page of the app, a lone password asks once more before something grave, and one beside other sections is a setting.
  const isInApp = shown(`:is(${FRAME}) a`).length > 1 || shown("nav a, [role=navigation] a").length > 0;
  const form = password.element.closest("form");
  const hasSections =
    form !== null &&
    shown("h2, h3").some(
      ({ element }) =>
        form.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING && !element.closest(FRAME),
    );
  const isForm = names === 1 ? !(isInApp && hasSections) : names === 0 && !isInApp;
  const message = `A login form shows in place of the page. ${WAY_OUT}`;
  return isForm && texts <= MAX_TEXTS.besideForm ? [suspect(password, password.rect, message, "login")] : [];
}

export const signedOut: Check<"signed-out"> = {
  id: "signed-out",
  firesWhen:
    "A login form shows at an address that is not the login's own, or all that a bare page got is a 401, or the scan's login did not hold.",
  defaultLevel: "by effect",
  isForWholePages: true,
  rank: 53,
  gravity: "loses the page",
  isOneCausePer: "route",
  blames: "page",
  inPage: (survey) => findLogin(survey).map((found) => ({ ...found, spoilsPicture: true })),
};
