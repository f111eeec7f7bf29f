/** One run of text that a user could see or scroll to. */
export interface ScreenText {
  text: string;
  /** It lies within the viewport. */
  isInView: boolean;
  /** Something is painted over it. Known only where a state is to be proven. */
  isCovered?: boolean;
  /** It is in a landmark around the content, such as the navigation. */
  isInFrame: boolean;
  /** The same for a text that is in the same spot of another page. */
  spot: string;
}

export interface Screen {
  texts: ScreenText[];
  /** A spinner, a skeleton or a loading text is in view. */
  isBusy: boolean;
  asksForPassword: boolean;
  /** What is drawn in view without words. */
  shapes?: string[];
}

/** What a derived cell is compared with: its page with the real data, in the same viewport. */
export interface RealScreen extends Screen {
  /** The texts that hold a value of the data, and those that hold one of a list in it. */
  dataTexts: string[];
  listTexts: string[];
  /** The content fingerprint. */
  look: string | undefined;
}

/** The word joiner: it makes a text another value, and takes no room on the screen. */
export const UNSEEN_MARK = "\u2060";

/** The same for a text whose clock or counter has moved on. */
export function wordingOf(text: string): string {
  return text.replace(/\d+/g, "0");
}

/** What a page says around its address, which a "not found" screen may repeat. Nothing for a login. */
export function contentWording({ texts, asksForPassword }: Screen, url: string): string | undefined {
  const { pathname, hash } = new URL(url);
  const path = hash.startsWith("#/") ? hash.slice(1) : pathname;
  const content = texts
    .filter(({ isInFrame }) => !isInFrame)
    .map(({ text }) => wordingOf(path.length > 1 ? text.replaceAll(path, "") : text));
  return asksForPassword ? undefined : content.join("\n") || undefined;
}

/** The elements whose text a page has with or without its data. */
export const LABELS = ["h1", "h2", "th", "label", "legend", "button", "option"];
