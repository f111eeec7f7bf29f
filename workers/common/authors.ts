// What a dev build knows of the code that made an element.

export interface Author {
  /** Of the component whose code this is. */
  component?: string | undefined;
  /** The classes that this code gives the element. */
  classes?: string | undefined;
  /** The element's content was handed in by the next author. */
  isPassedOn?: boolean;
  /** React 19: the stack as the element was created. */
  stack?: string;
  /** React 18: a position that a plug-in may have shifted. */
  jsx?: { file: string; line: number; column: number };
  svelte?: { file: string; line: number };
  /** Vue knows only the file. The node is looked for in its template, by itself and then by its ancestors. */
  vue?: { file: string; nodes: VueNode[] };
}

export interface VueNode {
  /** An element's tag, or the names of a component. */
  names: string[];
  isComponent: boolean;
  /** Null for a value that is no string. */
  props: Record<string, string | null>;
  text: string | undefined;
}

/** A property of the element or of an ancestor, without which the element would fit. */
export interface Blame {
  depth: number;
  property: string;
}
