/** JSON that also tells regular expressions apart, for comparing settings. */
export function stableText(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) => (inner instanceof RegExp ? String(inner) : inner));
}
