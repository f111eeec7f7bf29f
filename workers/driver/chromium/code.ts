// Nothing here is switched on until a cell has something to explain.
import type { CDPSession } from "playwright";
import type { CodeFile, ElementRef, PageCode, StyleRule } from "../code.js";

export class ChromiumCode implements PageCode {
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

  async findElement(expression: string, world: number): Promise<ElementRef | undefined> {
    const { result } = await this.#cdp.send("Runtime.evaluate", { expression, contextId: world });
    const { node } = await this.#cdp.send("DOM.describeNode", { objectId: result.objectId });
    return (await this.#cdp.send("DOM.resolveNode", { backendNodeId: node.backendNodeId })).object.objectId;
  }

  async callOn<T>(element: ElementRef, body: string): Promise<T | undefined> {
    const { result, exceptionDetails } = await this.#cdp.send("Runtime.callFunctionOn", {
      objectId: element,
      functionDeclaration: `function () { ${body} }`,
      returnByValue: true,
    });
    return exceptionDetails ? undefined : (result.value as T);
  }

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
