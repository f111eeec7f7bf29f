import { createHash } from "node:crypto";
import { PNG } from "pngjs";
import type { Bitmap } from "./alignment/parts.js";
import { LIMITS } from "./limits.js";

/** The header is read first, since a small file can claim a picture that fills the memory. */
export function decodePicture(png: Buffer): PNG {
  if (png.toString("latin1", 0, 200).includes("<<<<<<< ")) throw new Error("it holds the markers of a merge conflict");
  if (png.toString("latin1", 0, 24).startsWith("version https://git-lfs"))
    throw new Error("it is a Git LFS pointer. Run `git lfs pull`");
  if (png.toString("latin1", 12, 16) !== "IHDR") throw new Error("it is not a PNG");
  if (png.readUInt32BE(16) * png.readUInt32BE(20) > LIMITS.comparedPixels)
    throw new Error(`it has more than ${LIMITS.comparedPixels} pixels`);
  return PNG.sync.read(png);
}

export function encodePicture({ width, height, data }: Bitmap, deflateLevel: number): Buffer {
  return PNG.sync.write({ width, height, data } as PNG, { filterType: 0, deflateLevel, deflateStrategy: 0 });
}

/** The same for one picture, however it is encoded. */
export function digestPixels({ width, data }: Bitmap): string {
  return createHash("sha256").update(`${width} `).update(data).digest("hex").slice(0, 32);
}
