// What a theme puts on <html>.
import type { Theme } from "../../src/config/schema/themes.js";

/** The names of attributes, and classes. */
export interface ThemeMarks {
  attributes: string[];
  classes: string[];
}

export function attributesOf(theme: Theme): Record<string, string> {
  return { "data-theme": theme.id, ...theme.attributes };
}

export function classesOf(theme: Theme): string[] {
  return theme.class?.match(/\S+/g) ?? [];
}

/** Those in which the themes differ. */
export function marksOf(themes: Theme[]): ThemeMarks {
  const [attributes, classes] = [themes.map(attributesOf), themes.map(classesOf)];
  const differs = (name: string): boolean => new Set(attributes.map((each) => each[name])).size > 1;
  return {
    attributes: [...new Set(attributes.flatMap(Object.keys))].filter(differs),
    classes: [...new Set(classes.flat())].filter((name) => !classes.every((each) => each.includes(name))),
  };
}
