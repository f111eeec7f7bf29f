// Pure: where a baseline lies in its folder. Version 1 had no folder for the platform.
import type { CellId } from "../report/cell-id.js";
import { artifactFile } from "../report/artifacts.js";

const STORED_PICTURE = /^([a-z0-9]+\/)?[a-z0-9-]+\/[a-z0-9-]+\/[a-z0-9]+(--?[a-z0-9]+)+\.png$/;

export function isStoredPicture(file: string): boolean {
  return STORED_PICTURE.test(file);
}

export function storedPicture(platform: string, cell: CellId): string {
  return `${platform}/${artifactFile(cell)}`;
}

/** `picture` is as a scan names it. */
export function partsOf(file: string): {
  platform: string | undefined;
  picture: string;
  routeId: string;
  stateId: string;
  mode: string | undefined;
} {
  const parts = file.split("/");
  const [routeId = "", stateId = ""] = parts.slice(-3);
  return {
    platform: parts.at(-4),
    picture: parts.slice(-3).join("/"),
    routeId,
    stateId,
    mode: /--([^/]+)\.png$/.exec(file)?.[1],
  };
}

/** `renamed` leads from the id that a route had to the one that it has. */
export function renamedPicture(file: string, renamed: Record<string, string> = {}): string {
  const { picture, routeId } = partsOf(file);
  return Object.hasOwn(renamed, routeId) ? `${renamed[routeId]}${picture.slice(routeId.length)}` : picture;
}
