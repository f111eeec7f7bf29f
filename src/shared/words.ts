/** The lowercase words of a name, however they are joined: `totalCount`, `total_count` and `/total-count` are alike. */
export function wordsOf(name: string): string[] {
  return (
    name
      .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, "$1$3 $2$4")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

/** The same for "category" and "categories". */
export function stemsOf(name: string): string[] {
  return wordsOf(name).map((word) => word.replace(/(ies|y|es|e|s)$/, ""));
}
