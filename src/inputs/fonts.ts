// The fonts that are installed on this machine. A font stands as its name and size, which a reinstall leaves as they are.
import fs from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { digest } from "../shared/digest.js";

const MAC_DOWNLOADS = "/System/Library/AssetsV2";
const FONTCONFIG_FOLDER = /<dir\b[^>]*>\s*(~?\/[^<]*?)\s*<\/dir>/g;

async function fontPlaces(): Promise<string[]> {
  const [home, { env }] = [homedir(), process];
  if (process.platform === "win32")
    return [
      path.join(env.SystemRoot ?? "C:\\Windows", "Fonts"),
      path.join(env.LOCALAPPDATA ?? path.join(home, "AppData/Local"), "Microsoft/Windows/Fonts"),
    ];
  if (process.platform === "darwin") {
    const downloads = (await fs.readdir(MAC_DOWNLOADS).catch(() => [])).filter((name) => name.includes("_Font"));
    const libraries = ["/System", "/", home].map((root) => path.join(root, "Library/Fonts"));
    return [...libraries, ...downloads.map((name) => path.join(MAC_DOWNLOADS, name))];
  }
  // Fontconfig's settings choose among the fonts, and name the other folders that hold some.
  return [
    "/etc/fonts",
    path.join(env.XDG_CONFIG_HOME ?? path.join(home, ".config"), "fontconfig"),
    path.join(home, ".fonts.conf"),
    ...[env.FONTCONFIG_FILE ?? [], env.FONTCONFIG_PATH?.split(":") ?? []].flat(),
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    path.join(env.XDG_DATA_HOME ?? path.join(home, ".local/share"), "fonts"),
    path.join(home, ".fonts"),
  ];
}

/** A line for each file at or below a place. `seen` ends a circle of links. */
async function describe(place: string, seen: Set<string>): Promise<string[]> {
  const within = async (places: string[]): Promise<string[]> =>
    (await Promise.all(places.map((each) => describe(each, seen)))).flat();
  try {
    const real = await fs.realpath(place);
    if (seen.has(real)) return [];
    seen.add(real);
    const stats = await fs.stat(real);
    if (stats.isDirectory()) {
      // Fontconfig leaves hidden files of its own among the fonts.
      const names = (await fs.readdir(real)).filter((name) => !name.startsWith("."));
      return await within(names.map((name) => path.join(real, name)));
    }
    if (!real.endsWith(".conf")) return [`${path.basename(real)} ${stats.size}`];
    const settings = await fs.readFile(real, "utf8");
    const folders = Array.from(settings.matchAll(FONTCONFIG_FOLDER), ([, folder = ""]) => folder);
    return [digest(settings), ...(await within(folders.map((folder) => folder.replace(/^~/, homedir()))))];
  } catch {
    // What is missing or locked is so for the browser too.
    return [];
  }
}

export async function fontsDigest(): Promise<string> {
  const seen = new Set<string>();
  const lines = await Promise.all((await fontPlaces()).map((place) => describe(place, seen)));
  return digest(lines.flat().toSorted().join("\n"));
}
