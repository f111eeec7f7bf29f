const BEAT = "ping|pong|heartbeat|keep-?alive|connection_init";
/** As the whole message, as its type, or as the event of a Phoenix channel. Socket.IO's are bare numbers. */
const UPKEEP = new RegExp(
  String.raw`^(\d{1,2}(probe)?|\s*|"?(${BEAT})"?)$|^\{.{0,40}"(type|event|op|action|method)":\s*"(${BEAT})"|^\[.{0,40}"phoenix","heartbeat"`,
  "i",
);
const GRAPHQL_READ =
  /"query"\s*:\s*"(\s|\\n)*(query\b|subscription\b|\{)|"method"\s*:\s*"(query|subscription(\.stop)?)"/;

export function isMutation(message: string): boolean {
  return /\bmutation\b/.test(message.replaceAll("\\n", " "));
}

/** A message on a socket that only keeps it open, or that its protocol marks as a read. */
export function isHarmlessMessage(message: string): boolean {
  return !isMutation(message) && (UPKEEP.test(message) || GRAPHQL_READ.test(message));
}
