// The failure of a page that went to another origin. Its code is public and shared with other failed navigations.
const LEAD = "The page left ";

export function describeLeaving(origin: string | undefined, url: string): string {
  return `${LEAD}${origin} for ${url}. Only the app's own origin is captured.`;
}

export function hasLeftApp({ failures }: { failures: { message: string }[] }): boolean {
  return failures.some(({ message }) => message.startsWith(LEAD));
}
