/** The date wherever a visit's code can take it from: on this machine, in UTC, and in the page's own time zone. */
export function dayAt(time: number, pageZone: string | undefined): string {
  const date = new Date(time);
  const inPage = pageZone && date.toLocaleDateString("en-US", { timeZone: pageZone });
  return [date.toDateString(), date.toISOString().slice(0, 10), inPage].join();
}
