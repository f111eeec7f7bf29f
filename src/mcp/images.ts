// Pure: a picture as a model reads it best. A larger one is scaled down by its client, until its text is a blur.
import { PNG } from "pngjs";
import { encodePicture } from "../shared/pictures.js";

const LARGEST = { width: 1280, height: 1568 };

export interface Image {
  type: "image";
  mimeType: "image/png";
  data: string;
}

/** Each pixel is the mean of those that it stands for. */
function shrink(picture: PNG, width: number, height: number): PNG {
  const small = new PNG({ width, height });
  const step = picture.width / width;
  const spanOf = (place: number, limit: number): number[] => [
    Math.floor(place * step),
    Math.min(limit, Math.max(Math.floor(place * step) + 1, Math.round((place + 1) * step))),
  ];
  for (let y = 0; y < height; y++) {
    const [top = 0, bottom = 0] = spanOf(y, picture.height);
    for (let x = 0; x < width; x++) {
      const [left = 0, right = 0] = spanOf(x, picture.width);
      for (let channel = 0; channel < 4; channel++) {
        let sum = 0;
        for (let row = top; row < bottom; row++)
          for (let column = left; column < right; column++)
            sum += picture.data[(row * picture.width + column) * 4 + channel] ?? 0;
        small.data[(y * width + x) * 4 + channel] = sum / ((bottom - top) * (right - left));
      }
    }
  }
  return small;
}

/** A tall page is cut off, and not squeezed. `shownHeight` then says where, in CSS pixels. */
export function toImage(picture: PNG, cssWidth = picture.width): { image: Image; shownHeight: number | undefined } {
  const width = Math.min(picture.width, cssWidth, LARGEST.width);
  const height = Math.max(1, Math.floor((picture.height * width) / picture.width));
  const data = encodePicture(shrink(picture, width, Math.min(height, LARGEST.height)), 6).toString("base64");
  const shownHeight = height > LARGEST.height ? Math.round((LARGEST.height * cssWidth) / width) : undefined;
  return { image: { type: "image", mimeType: "image/png", data }, shownHeight };
}
