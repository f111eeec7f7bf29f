import { filesOfModule, readIfThere, SOURCE_FILE } from "../config/module-files.js";
import { digest } from "../shared/digest.js";

const TEXT_FILE = /\.([cm]?[jt]sx?|json|txt|html?|csv|svg|xml|md)$/;

/** What the user's files hold, each read once. A checkout with other line endings gives the same. */
export class FileDigests {
  readonly #files = new Map<string, string>();
  readonly #modules = new Map<string, string[]>();
  readonly #sources = new Map<string, string>();

  ofFile(file: string): string {
    let known = this.#files.get(file);
    if (known === undefined) {
      const content = readIfThere(file) ?? Buffer.from("There is no such file.");
      known = digest(TEXT_FILE.test(file) ? new TextDecoder().decode(content).replaceAll("\r\n", "\n") : content);
      this.#files.set(file, known);
    }
    return known;
  }

  /** With all that it imports. */
  ofModule(entry: string): string {
    return digest(
      this.#filesOf(entry)
        .map((file) => this.ofFile(file))
        .join(),
    );
  }

  /** The code of a module, and of all that it imports from the project. */
  sourceOf(entry: string): string {
    const source =
      this.#sources.get(entry) ??
      this.#filesOf(entry)
        .map((file) => (SOURCE_FILE.test(file) ? String(readIfThere(file)) : ""))
        .join("\n");
    this.#sources.set(entry, source);
    return source;
  }

  #filesOf(entry: string): string[] {
    const known = this.#modules.get(entry) ?? filesOfModule(entry);
    this.#modules.set(entry, known);
    return known;
  }
}
