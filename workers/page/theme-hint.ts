// Notes which theme-like settings the page reads, to suggest one when the dark theme has no effect.
const THEME_NAME = /theme|dark|colou?r[-_.]?(mode|scheme)|appearance/i;

const readKeys = new Set<string>();

function note(key: string | symbol): void {
  if (typeof key === "string" && key.length < 100 && readKeys.size < 20 && THEME_NAME.test(key)) readKeys.add(key);
}

export function watchThemeReads(): void {
  // oxlint-disable-next-line typescript/unbound-method
  Storage.prototype.getItem = new Proxy(Storage.prototype.getItem, {
    apply(getItem, storage, args: [string]): string | null {
      note(args[0]);
      return getItem.apply(storage, args);
    },
  });
  // `localStorage.theme` for a key that is not set ends up here.
  const watcher: ProxyHandler<object> = {
    get(target, key, receiver): unknown {
      note(key);
      return Reflect.get(target, key, receiver);
    },
  };
  Object.setPrototypeOf(Storage.prototype, new Proxy({}, watcher));
}

function themeCookie(): string | undefined {
  const readers = [...document.scripts]
    .map((script) => script.text.slice(0, 20_000))
    .filter((text) => text.includes(".cookie"));
  const names = [document.cookie, ...readers].flatMap((text) => [...text.matchAll(/(?:^|["'`/; )*])([\w-]{1,40})=/g)]);
  return names.map(([, name = ""]) => name).find((name) => THEME_NAME.test(name));
}

export function themeHint(): string | undefined {
  const [key] = readKeys;
  const name = key ?? themeCookie();
  if (name === undefined) return undefined;
  const value = /dark/i.test(name) ? "true" : "dark";
  return `${key ? "localStorage" : "cookies"}: { ${JSON.stringify(name)}: "${value}" }`;
}
