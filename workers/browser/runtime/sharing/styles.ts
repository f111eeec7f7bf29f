// The ways in which a script learns of the styles that apply.
import { BOTH_AXES } from "../../../../src/protocol/sharing.js";
import { isCalledByPage, namesIn, onUse, prototypeOf } from "./calls.js";
import { dependOn, noteMeasure, noteRead } from "./evidence.js";

const HAS_COLOR = /rgb|lab|lch|color|url\(|#/;

/** The page gets a stand-in for each computed style, since nothing else shows which of its properties are read. */
const realStyles = new WeakMap<object, CSSStyleDeclaration>();

function noteProperty(style: CSSStyleDeclaration, element: Element, pseudo: unknown, property: string): void {
  const reason = `A script reads the style ${property}.`;
  const again = (): unknown => (property in style ? Reflect.get(style, property) : style.getPropertyValue(property));
  noteMeasure(reason);
  // The page may have set the colour that it read, which no theme would then change.
  if (HAS_COLOR.test(String(again()))) dependOn(["theme"], reason);
  else noteRead(element, `${String(pseudo)} ${property}`, reason, again);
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

/** Whether the browser picks its file by the window or by the colour scheme. */
function isChosen(image: unknown): boolean {
  return image instanceof HTMLImageElement && image.matches("picture img, [srcset]");
}

function watchImages(): void {
  const noteChosen = (): void => dependOn(BOTH_AXES, "A script uses an image whose file the browser picks.");
  for (const name of ["currentSrc", "naturalWidth", "naturalHeight"])
    onUse(HTMLImageElement.prototype, name, noteChosen, { matters: isChosen });
  // An SVG file has media queries of its own.
  const noteDrawn = (_: unknown, args: unknown[]): void =>
    args.some(isChosen) ? noteChosen() : dependOn(["theme"], "A script draws an image, which may follow the theme.");
  const hasImage = (_: unknown, args: unknown[]): boolean =>
    args.some((arg) => arg instanceof HTMLImageElement || arg instanceof SVGImageElement);
  const painters = [
    "CanvasRenderingContext2D",
    "OffscreenCanvasRenderingContext2D",
    "WebGLRenderingContext",
    "WebGL2RenderingContext",
  ];
  for (const holder of [window, ...painters.map(prototypeOf)])
    for (const name of namesIn(holder, /^(drawImage|createPattern|createImageBitmap|tex(Sub)?Image)/))
      onUse(holder, name, noteDrawn, { matters: hasImage });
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
  watchImages();
  onUse(Animation.prototype, "commitStyles", () => dependOn(BOTH_AXES, "A script calls commitStyles()."));
  onUse(Element.prototype, "computedStyleMap", () => dependOn(BOTH_AXES, "A script reads computedStyleMap()."));
}
