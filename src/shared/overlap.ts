/** From 0 to 1: how much of two sets is in both, apart from what is `common` to all. */
export function overlap(a: string[], b: string[], common: string[] = []): number {
  const ignored = new Set(common);
  const [first, second] = [a, b].map((items) => new Set(items.filter((item) => !ignored.has(item)))) as [
    Set<string>,
    Set<string>,
  ];
  const shared = [...first].filter((item) => second.has(item)).length;
  return first.size + second.size === 0 ? 1 : shared / (first.size + second.size - shared);
}
