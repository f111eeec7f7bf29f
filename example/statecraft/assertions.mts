import type { ScenarioContext } from "statecraft-ui";

/** Runs in the page. It knows this app: flat colours, and content that sits in cards. */
function findFlaws(expectedText: string): string[] {
  function luminance(color: string): number {
    const [red = 0, green = 0, blue = 0] = (color.match(/[\d.]+/g) ?? []).map((channel) => {
      const value = Number(channel) / 255;
      return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }
  function background(element: Element): string {
    const color = getComputedStyle(element).backgroundColor;
    return color === "rgba(0, 0, 0, 0)" && element.parentElement ? background(element.parentElement) : color;
  }

  const flaws = document.body.innerText.includes(expectedText) ? [] : [`The page does not show "${expectedText}".`];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    const text = texts.currentNode.textContent?.trim().slice(0, 40);
    if (!text || !element?.checkVisibility()) continue;
    range.selectNode(texts.currentNode);
    const card = element.closest(".card") ?? document.body;
    const excess = Math.round(range.getBoundingClientRect().right - card.getBoundingClientRect().right);
    if (excess > 0) flaws.push(`"${text}" leaves its card by ${excess} px.`);
    const shades = [luminance(getComputedStyle(element).color), luminance(background(element))];
    const contrast = (Math.max(...shades) + 0.05) / (Math.min(...shades) + 0.05);
    if (contrast < 4.5) flaws.push(`"${text}" has a contrast of ${contrast.toFixed(2)}:1, below 4.5:1.`);
  }
  if (document.documentElement.scrollWidth > innerWidth) flaws.push("The page scrolls sideways.");
  return flaws;
}

/** Asserts that the state's text shows, that nothing overflows, and that all text can be read. */
export async function assertScreen({ page, state }: ScenarioContext, texts: Record<string, string>): Promise<void> {
  const expectedText = texts[state.id];
  if (!expectedText) throw new Error(`No text is expected for the state "${state.id}".`);
  const flaws = await page.evaluate(findFlaws, expectedText);
  if (flaws.length > 0) throw new Error(flaws.join(" "));
}
