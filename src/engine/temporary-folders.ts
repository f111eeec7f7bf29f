type Listener = (folder: string) => Promise<void>;

/** The browser's folders in the system's temporary one. Each run lists them, so that the next can sweep up after a kill. */
export class TemporaryFolders {
  readonly #folders = new Set<string>();
  #listener: Listener | undefined;

  async add(folder: string): Promise<void> {
    this.#folders.add(folder);
    await this.#listener?.(folder);
  }

  forget(folder: string): void {
    this.#folders.delete(folder);
  }

  /** Replaces the listener, which also hears of the folders that exist already. */
  async tell(listener: Listener | undefined): Promise<void> {
    this.#listener = listener;
    for (const folder of this.#folders) await listener?.(folder);
  }
}
