// The size to which a story pins itself. Storybook's own interface applies that, and its page for one story does not.
interface Size {
  width: number;
  height: number;
}
type Options = Record<string, { styles?: Record<"width" | "height", string> } | undefined>;

export interface ViewportParameter {
  /** Before Storybook 9, the three names were these. */
  defaultViewport?: string;
  defaultOrientation?: string;
  viewports?: Options;
  options?: Options;
  disable?: boolean;
  disabled?: boolean;
}
export type ViewportGlobal = string | { value?: string; isRotated?: boolean };

const BUILT_IN: Record<string, Size | undefined> = {
  mobile1: { width: 320, height: 568 },
  mobile2: { width: 414, height: 896 },
  tablet: { width: 834, height: 1112 },
  desktop: { width: 1280, height: 1024 },
};

function sizeOf(name: string, options: Options | undefined): Size | undefined {
  // A value may be a size of its own, such as "500px-700px".
  const [, ...typed] = /^(\d+)(?:px)?-(\d+)(?:px)?$/.exec(name) ?? [];
  const styles = options?.[name]?.styles;
  if (!styles && typed.length === 0) return options ? undefined : BUILT_IN[name];
  const [width, height] = (styles ? [styles.width, styles.height] : typed).map((length) =>
    /^[\d.]+(px)?$/.test(length) ? Math.round(Number.parseFloat(length)) : undefined,
  );
  return width ? { width, height: height ?? innerHeight } : undefined;
}

export function pinnedSize(parameter: ViewportParameter = {}, global?: ViewportGlobal): Size | undefined {
  const { value = parameter.defaultViewport, isRotated = parameter.defaultOrientation === "landscape" } =
    typeof global === "string" ? { value: global } : (global ?? {});
  const size =
    value && !parameter.disable && !parameter.disabled
      ? sizeOf(value, parameter.options ?? parameter.viewports)
      : undefined;
  return size && isRotated ? { width: size.height, height: size.width } : size;
}
