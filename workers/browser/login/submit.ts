// Tells which of a form's buttons signs in, where others beside it make an account or reset a password.
const MUCH_WIDER = 1.5;

export function labelOf(element: Element | undefined): string {
  const text = element instanceof HTMLInputElement ? element.value : element?.textContent;
  return (text?.trim() || element?.getAttribute("aria-label") || "").replace(/\s+/g, " ").slice(0, 80);
}

export function submitsForm(button: Element): boolean {
  return button.matches("[type=submit], form button:not([type])");
}

function isInTitle(button: Element): boolean {
  const titles = [...document.querySelectorAll("h1, h2, legend")].map((title) => labelOf(title).toLowerCase());
  return titles.includes(labelOf(button).toLowerCase());
}

function isFilled(button: Element): boolean {
  const { backgroundColor, backgroundImage } = getComputedStyle(button);
  return backgroundImage !== "none" || !/^rgba\(.*, 0\)$|^rgb\(255, 255, 255\)$/.test(backgroundColor);
}

/** Nothing, if none stands out. */
export function chooseSubmit(buttons: Element[]): Element | undefined {
  const isWidest = (button: Element): boolean =>
    buttons.every((other) => other === button || button.clientWidth >= other.clientWidth * MUCH_WIDER);
  const signs = [
    submitsForm,
    (button: Element): boolean => !button.hasAttribute("formaction"),
    isInTitle,
    isFilled,
    isWidest,
  ];
  const [best, another] = signs.reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), buttons);
  // Of several that submit one form, the first is the one that Enter presses.
  return !another || (best && submitsForm(best)) ? best : undefined;
}
