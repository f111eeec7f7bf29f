// Tells when code asks what time it is, in a page or in a thread. A date that is given its time is no such question.

/** Calls the listener before each use of a method or a getter. */
export function noteUses(owner: object | undefined, name: string, listener: (args: unknown[]) => void): void {
  const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!descriptor) return;
  const part = descriptor.get ? "get" : "value";
  const noting = new Proxy(Reflect.get(descriptor, part) as () => unknown, {
    apply(original, self, args: unknown[]): unknown {
      listener(args);
      return Reflect.apply(original, self, args);
    },
  });
  Object.defineProperty(owner, name, { ...descriptor, [part]: noting });
}

/** Without a date, a formatter takes the present. */
function watchFormatters(onRead: () => void): void {
  const { prototype } = Intl.DateTimeFormat;
  const format = Object.getOwnPropertyDescriptor(prototype, "format");
  Object.defineProperty(prototype, "format", {
    get(this: Intl.DateTimeFormat): Intl.DateTimeFormat["format"] {
      const bound = format?.get?.call(this) as Intl.DateTimeFormat["format"];
      return (date) => {
        if (date === undefined) onRead();
        return bound(date);
      };
    },
  });
  noteUses(prototype, "formatToParts", ([date]) => date === undefined && onRead());
}

export function watchClockReads(onRead: () => void): void {
  noteUses(Date, "now", onRead);
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    construct(target, args, newTarget): object {
      if (args.length === 0) onRead();
      return Reflect.construct(target, args, newTarget) as object;
    },
    apply(target): string {
      onRead();
      return target();
    },
  });
  watchFormatters(onRead);
  const { Now } = (globalThis as { Temporal?: { Now: object } }).Temporal ?? {};
  for (const name of ["instant", "zonedDateTimeISO", "plainDateTimeISO", "plainDateISO", "plainTimeISO"])
    noteUses(Now, name, onRead);
}
