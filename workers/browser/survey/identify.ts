// What tells an element apart in a report, and what its code can be found by.
import type { ElementFacts } from "../../../src/protocol/element-facts.js";
import { FRAME } from "../../common/landmarks.js";
import { MASKED } from "../../common/masked.js";
import { unstretched } from "../../common/stretch.js";
import { GENERATED, isListItem, selectorOf } from "./describe.js";
import { squeezedColumnOf } from "./squeezed.js";

const LINEAGE_LENGTH = 4;
const MAX_CLASSES = 12;
const MAX_TEXT = 80;
const STATE_CLASS =
  /(^|[-_])(active|selected|current|open|focus(ed)?|hover|odd|even|first|last|checked|animated?)($|[-_])/i;
const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
/** Others may hold data, addresses or secrets. */
const SHOWN_ATTRIBUTES = ["id", "class", "role", "type", "name", "alt", "aria-label", "style", ...TEST_IDS];

/** A CSS module's name loses its hash, which changes with any edit of its file. */
export function writtenClasses({ classList }: Element): string[] {
  return [...classList].flatMap((name) => {
    const bare = name
      .replace(/^_([a-z][\w-]*?)_[a-z\d]{5}_\d+$/i, "$1")
      .replace(/^(.+-module__.+)--[\w+/-]{5}$/, "$1")
      .replace(/__(?=[\w-]*[\dA-Z])[\w-]{5,8}(?=__|$)/, "");
    // A utility class, such as w-[300px] or text-gray-500, is written by hand.
    return /^[a-z-]+(-\d{2,3}(\/\d+)?|-\[.+\])$|:/.test(bare) && !/^(css|sc|jsx|svelte)-/.test(bare)
      ? bare
      : GENERATED.test(bare)
        ? []
        : bare;
  });
}

export function testIdOf(element: Element): string | undefined {
  return TEST_IDS.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined;
}

/** The same in every theme and viewport, and in every row of a list. */
export function stepOf(element: Element, isInList = false): string {
  const classes = writtenClasses(element)
    .filter((name) => !STATE_CLASS.test(name))
    .map((name) => name.replace(/\b(dark|light)\b(?!:)/g, ""))
    .filter(Boolean);
  const id = isInList || GENERATED.test(element.id) ? "" : (testIdOf(element) ?? element.id);
  const names = [...classes.toSorted().map((name) => `.${name}`), id && `#${id.replace(/\d+/g, "")}`].join("");
  const styled = [...((element as Partial<HTMLElement>).style ?? [])].filter((name) => !name.startsWith("--"));
  return (
    element.localName + (names || (styled.length > 0 ? `[${styled.toSorted().join(" ").replace(/\./g, "")}]` : ""))
  );
}

function ownText(element: Element): string {
  if (element.closest(MASKED)) return "";
  const texts = [...element.childNodes]
    .slice(0, 20)
    .map((node) => (node instanceof Text ? unstretched(node.data.slice(0, 400)) : " "));
  const letters = Array.from(element.localName === "textarea" ? "" : texts.join("").replace(/\s+/g, " ").trim());
  return letters.slice(0, MAX_TEXT).join("") + (letters.length > MAX_TEXT ? "…" : "");
}

/** The element with its own text. What its children say may be masked. */
function excerptOf(element: Element, text: string): string {
  const attributes = SHOWN_ATTRIBUTES.flatMap((name) => {
    const value = element.getAttribute(name);
    return value ? ` ${name}="${value.replace(/url\(.*\)/s, "url(…)").slice(0, 160)}"` : [];
  });
  const start = `<${element.localName}${attributes.join("")}>`;
  return element.hasChildNodes() ? `${start}${text || "…"}</${element.localName}>` : start;
}

export function factsOf(element: Element): ElementFacts {
  const lineage = [element];
  for (
    let up = element.parentElement;
    up && up !== document.body && lineage.length < LINEAGE_LENGTH;
    up = up.parentElement
  )
    lineage.push(up);
  const isInList = lineage.some((each) => isListItem({ element: each }));
  const steps = lineage.map((each) => stepOf(each, isInList));
  const text = ownText(element);
  const classes = writtenClasses(element).slice(0, MAX_CLASSES);
  const testId = lineage.map(testIdOf).find(Boolean);
  return {
    selector: selectorOf(element),
    kind: {
      lineage: steps,
      isNamed: steps.slice(0, 2).some((step) => /[.#]/.test(step)),
      isInList,
      isInFrame: element.closest(FRAME) !== null,
    },
    column: squeezedColumnOf(element),
    excerpt: excerptOf(element, text),
    clues:
      testId || text || classes.length > 0
        ? { testId, classes: classes[0] ? classes : undefined, text: text || undefined }
        : undefined,
  };
}
