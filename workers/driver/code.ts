// The scripts and style sheets of a page. Nothing here is switched on until a cell has something to explain.
import type { CDPSession } from "playwright";

export interface CodeFile {
  /** For an inline one, the document's. */
  url: string;
  sourceMapURL: string | undefined;
  /** Where an inline one starts in its document, from 0. */
  startLine: number;
  isInline: boolean;
  readText(): Promise<string>;
  /** The file that Vite says a style element came from. */
  readViteId?(): Promise<string | undefined>;
}

export interface StyleRule {
  /** Absent for a style attribute. */
  selector?: string;
  sheet?: CodeFile | undefined;
  /** In its sheet, from 0. */
  line: number;
  column: number;
  declarations: { name: string; value: string; important?: boolean }[];
}

/** An element, as the page's own scripts see it. */
export type ElementRef = string;

export class PageCode {
  readonly #cdp: CDPSession;
  #scripts: Promise<CodeFile[]> | undefined;
  #sheets: Promise<Map<string, CodeFile>> | undefined;

  constructor(cdp: CDPSession) {
    this.#cdp = cdp;
  }

  /** The browser tells of all that it has before it answers. */
  scripts(): Promise<CodeFile[]> {
    return (this.#scripts ??= (async () => {
      const scripts: CodeFile[] = [];
      this.#cdp.on("Debugger.scriptParsed", ({ url, sourceMapURL, scriptId, startLine, startColumn }) => {
        const readText = async (): Promise<string> =>
          (await this.#cdp.send("Debugger.getScriptSource", { scriptId })).scriptSource;
        if (url) scripts.push({ url, sourceMapURL, startLine, isInline: startLine + startColumn > 0, readText });
      });
      await Promise.all([
        this.#cdp.send("Debugger.enable"),
        this.#cdp.send("Debugger.setSkipAllPauses", { skip: true }),
      ]);
      return scripts;
    })());
  }

  /** `expression` gives the element in another world. */
  async findElement(expression: string, world: number): Promise<ElementRef | undefined> {
    const { result } = await this.#cdp.send("Runtime.evaluate", { expression, contextId: world });
    const { node } = await this.#cdp.send("DOM.describeNode", { objectId: result.objectId });
    return (await this.#cdp.send("DOM.resolveNode", { backendNodeId: node.backendNodeId })).object.objectId;
  }

  /** Runs the body of a function, with the element as `this`. Gives nothing if it throws. */
  async callOn<T>(element: ElementRef, body: string): Promise<T | undefined> {
    const { result, exceptionDetails } = await this.#cdp.send("Runtime.callFunctionOn", {
      objectId: element,
      functionDeclaration: `function () { ${body} }`,
      returnByValue: true,
    });
    return exceptionDetails ? undefined : (result.value as T);
  }

  /** The page's own rules for the element and then for each ancestor, the weakest first. */
  async rulesFor(element: ElementRef): Promise<StyleRule[][]> {
    const sheets = await (this.#sheets ??= this.#listSheets());
    const { nodeId } = await this.#cdp.send("DOM.requestNode", { objectId: element });
    const own = await this.#cdp.send("CSS.getMatchedStylesForNode", { nodeId });
    return [own, ...(own.inherited ?? [])].map(({ matchedCSSRules = [], inlineStyle }) => [
      ...matchedCSSRules
        .filter(({ rule }) => rule.origin === "regular")
        .map(({ rule: { selectorList, styleSheetId, style }, matchingSelectors: [matching = 0] }) => {
          const { text = selectorList.text, range = style.range } = selectorList.selectors[matching] ?? {};
          return {
            selector: text,
            sheet: sheets.get(styleSheetId ?? ""),
            line: range?.startLine ?? 0,
            column: range?.startColumn ?? 0,
            declarations: style.cssProperties.filter(({ disabled, parsedOk }) => !disabled && parsedOk !== false),
          };
        }),
      { line: 0, column: 0, declarations: inlineStyle?.cssProperties ?? [] },
    ]);
  }

  async #listSheets(): Promise<Map<string, CodeFile>> {
    const sheets = new Map<string, CodeFile>();
    this.#cdp.on("CSS.styleSheetAdded", ({ header }) => {
      const { styleSheetId, sourceURL: url, sourceMapURL, startLine, isInline, ownerNode } = header;
      sheets.set(styleSheetId, {
        url,
        sourceMapURL,
        startLine,
        isInline,
        readText: async () => (await this.#cdp.send("CSS.getStyleSheetText", { styleSheetId })).text,
        readViteId: async () => {
          if (ownerNode === undefined) return undefined;
          const { attributes = [] } = (await this.#cdp.send("DOM.describeNode", { backendNodeId: ownerNode })).node;
          return attributes.find((_, index) => attributes[index - 1] === "data-vite-dev-id");
        },
      });
    });
    await this.#cdp.send("DOM.getDocument", { depth: 0 });
    await this.#cdp.send("CSS.enable");
    return sheets;
  }
}
