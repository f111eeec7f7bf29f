import type { Author } from "../../common/authors.js";

type Props = Record<string, unknown> | undefined;

/** A fiber, or the notes on a server component, which have the same fields under other names. */
interface Fiber {
  type?: { displayName?: string; name?: string; render?: { name?: string } };
  name?: string;
  memoizedProps?: Props;
  props?: Props;
  _debugOwner?: Fiber | null;
  owner?: Fiber | null;
  _debugStack?: Error | null;
  debugStack?: Error | null;
  _debugSource?: { fileName: string; lineNumber: number; columnNumber: number } | null;
}

function nameOf({ type, name }: Fiber): string | undefined {
  return type?.displayName || type?.name || type?.render?.name || name || undefined;
}

function isPassedOn(own: Props, owners: Props): boolean {
  return ["children", "src"].some(
    (key) => owners?.[key] !== undefined && [own?.[key], ...[own?.[key]].flat()].includes(owners[key]),
  );
}

export function* reactAuthors(element: Element): Generator<Author> {
  const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$"));
  let fiber = key ? (Reflect.get(element, key) as Fiber | null | undefined) : undefined;
  while (fiber) {
    const owner: Fiber | null | undefined = fiber._debugOwner ?? fiber.owner;
    const stack = (fiber._debugStack ?? fiber.debugStack)?.stack;
    // React stops recording where it makes very many elements at once.
    if (stack?.includes("UnknownOwner")) return;
    const props = fiber.memoizedProps ?? fiber.props;
    const source = fiber._debugSource;
    yield {
      component: owner ? nameOf(owner) : undefined,
      classes: typeof props?.className === "string" ? props.className : undefined,
      isPassedOn: isPassedOn(props, owner?.memoizedProps ?? owner?.props),
      stack: stack?.split("\n", 4).join("\n"),
      jsx: source ? { file: source.fileName, line: source.lineNumber, column: source.columnNumber } : undefined,
    };
    fiber = owner;
  }
}
