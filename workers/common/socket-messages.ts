const UPKEEP = /^(\d{1,2}(probe)?|\s*)$|^.{0,60}\b(ping|pong|heartbeat|keep-?alive|connection_init)\b.{0,60}$/is;
const GRAPHQL_READ =
  /"query"\s*:\s*"(\s|\\n)*(query\b|subscription\b|\{)|"method"\s*:\s*"(query|subscription(\.stop)?)"/;

export function isMutation(message: string): boolean {
  return /\bmutation\b/.test(message.replaceAll("\\n", " "));
}

/** A message on a socket that only keeps it open, or that its protocol marks as a read. */
export function isHarmlessMessage(message: string): boolean {
  return !isMutation(message) && (UPKEEP.test(message) || GRAPHQL_READ.test(message));
}
