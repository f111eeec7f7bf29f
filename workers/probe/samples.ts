// Pure: some of the values that an answer has at each of its paths.
import { editLeaves } from "../mocks/changes/leaves.js";

const MAX = { paths: 600, valuesAPath: 100, values: 4000 };

export function samplesOf(results: unknown[]): Map<string, string[]> {
  const samples = new Map<string, Set<string>>();
  let count = 0;
  for (const result of results) {
    editLeaves(result, (leaf, { path }) => {
      const values = samples.get(path) ?? new Set();
      const hasRoom =
        count < MAX.values && values.size < MAX.valuesAPath && (values.size > 0 || samples.size < MAX.paths);
      if (leaf === "" || !hasRoom) return leaf;
      count += Number(!values.has(String(leaf)));
      samples.set(path, values.add(String(leaf).slice(0, 500)));
      return leaf;
    });
  }
  return new Map([...samples].map(([path, values]) => [path, [...values]]));
}
