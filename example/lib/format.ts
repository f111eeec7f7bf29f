const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const date = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });

export function formatMoney(cents: number): string {
  return money.format(cents / 100);
}

export function formatDay(day: string): string {
  return date.format(new Date(day));
}
