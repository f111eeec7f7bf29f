// Pure: which links a site's robots.txt keeps Statecraft from.
import robotsModule from "robots-parser";

const AGENT = "Statecraft";
/** The package assigns its function to `module.exports`, and declares it as a default export. */
const parseRobots = robotsModule as unknown as typeof robotsModule.default;

/** A rule that covers where the scan starts, as a staging site's `Disallow: /` does, says nothing about single links. */
export function robotsVeto(text: string, starts: [string, ...string[]]): (url: string) => boolean {
  const lines = text.split(/\r\n|\r|\n/);
  const parse = (): ReturnType<typeof parseRobots> => parseRobots(starts[0], lines.join("\n"));
  let robots = parse();
  for (const start of starts) {
    for (let line: number; (line = robots.getMatchingLineNumber(start, AGENT)) > 0; robots = parse())
      // An empty rule keeps the groups of agents apart, as no line would not.
      lines[line - 1] = "Disallow:";
  }
  return (url) => robots.isAllowed(url, AGENT) === false;
}
