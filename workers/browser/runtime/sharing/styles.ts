// The ways in which a script learns of the styles that apply.
import { BOTH_AXES } from "../../../../src/protocol/sharing.js";
import { dependOn, isCalledByPage, noteRead, onUse } from "./reads.js";

/** The page gets a stand-in for each computed style, since nothing else shows which of its properties are read. */
const realStyles = new WeakMap<object, CSSStyleDeclaration>();

function noteProperty(style: CSSStyleDeclaration, element: Element, pseudo: unknown, property: string): void {
  const isCustom = property.startsWith("--");
  const again = (): unknown => (property in style ? Reflect.get(style, property) : style.getPropertyValue(property));
  noteRead(element, isCustom ? property : `getComputedStyle().${property}`, String(pseudo), again);
}

function watchComputedStyles(): void {
  const listeners = new WeakMap<object, (property: string) => void>();
  onUse(window, "getComputedStyle", (_: unknown, [element, pseudo]: [Element, unknown], style: CSSStyleDeclaration) => {
    const note = (property: string): void => noteProperty(style, element, pseudo, property);
    const standIn = new Proxy(style, {
      get(_style, key): unknown {
        const value: unknown = Reflect.get(style, key);
        if (typeof key === "string" && typeof value === "string") note(key);
        return value;
      },
      getOwnPropertyDescriptor(_style, key): PropertyDescriptor | undefined {
        if (typeof key === "string") note(key);
        return Reflect.getOwnPropertyDescriptor(style, key);
      },
      set: (_style, key, value) => Reflect.set(style, key, value),
    });
    realStyles.set(standIn, style);
    listeners.set(standIn, note);
    return standIn;
  });
  for (const name of ["getPropertyValue", "getPropertyPriority", "item"] as const)
    Reflect.set(
      CSSStyleDeclaration.prototype,
      name,
      new Proxy(Reflect.get(CSSStyleDeclaration.prototype, name), {
        apply(native, self: object, args: unknown[]): unknown {
          if (name === "getPropertyValue") listeners.get(self)?.(String(args[0]));
          return Reflect.apply(native, realStyles.get(self) ?? self, args);
        },
      }),
    );
}

/** A canvas keeps what it was painted with: a colour or a length of the page's, or a picture that follows the scheme. */
function watchCanvases(): void {
  const { prototype } = CanvasRenderingContext2D;
  const isRelative = (_: unknown, [value]: unknown[]): boolean =>
    typeof value === "string" && /currentcolor|light-dark|canvas|field|button|text|highlight|accent/i.test(value);
  const noteColor = (): void => dependOn(["theme"], "A canvas is painted in a colour of the theme's.");
  for (const name of ["fillStyle", "strokeStyle", "shadowColor"])
    onUse(prototype, name, noteColor, { part: "set", matters: isRelative });
  onUse(prototype, "font", () => dependOn(["size"], "A canvas has a font whose size may follow the window."), {
    part: "set",
    matters: (_: unknown, [font]: unknown[]) => /\d(r?em|%|[dsl]?v[whib]|vm|cq)/.test(String(font)),
  });
}

/** Gives a stand-in that tells of each key that the page reads. */
export function watchKeys<T extends object>(real: T, listener: (key: string) => void): T {
  function get(_: T, key: string | symbol): unknown {
    if (typeof key === "string" && isCalledByPage(get)) listener(key);
    return Reflect.get(real, key);
  }
  return new Proxy(real, {
    get,
    has: (_, key) => (listener(String(key)), Reflect.has(real, key)),
    getOwnPropertyDescriptor: (_, key) => (listener(String(key)), Reflect.getOwnPropertyDescriptor(real, key)),
    set: (_, key, value) => Reflect.set(real, key, value),
  });
}

export function watchStyles(): void {
  watchComputedStyles();
  watchCanvases();
  onUse(Element.prototype, "computedStyleMap", () => dependOn(BOTH_AXES, "A script reads computedStyleMap()."));
}
