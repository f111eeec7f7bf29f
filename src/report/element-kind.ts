/** What kind of element something is, apart from its place among its siblings. */
export interface ElementKind {
  /** The tags and classes of the element and its nearest ancestors, nearest first. */
  lineage: string[];
  /** One of them has a class or an id, so that the same lineage on another page is likely the same component. */
  isNamed: boolean;
  isInList: boolean;
  /** In the header, the navigation or another landmark around the content. */
  isInFrame: boolean;
}
