// The scripts and style sheets of a page, for explaining a finding.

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

export interface PageCode {
  scripts(): Promise<CodeFile[]>;
  /** `expression` gives the element in that world. */
  findElement(expression: string, world: number): Promise<ElementRef | undefined>;
  /** Runs the body of a function, with the element as `this`. Gives nothing if it throws. */
  callOn<T>(element: ElementRef, body: string): Promise<T | undefined>;
  /** The page's own rules for the element and then for each ancestor, the weakest first. */
  rulesFor(element: ElementRef): Promise<StyleRule[][]>;
}
