// Building blocks for the samples.
/** In any font, wider than a card and narrower than the page. */
export const LONG = "Averyverylongwordthatcannotbreak";
export const PROSE = "Some words that go on and on over several lines of a narrow box until they end.";
export const card = (inner, style = "") =>
  `<div class="card" style="width: 150px; border: 1px solid; ${style}">${inner}</div>`;
export const at = (inner, style = "") =>
  `<div style="position: absolute; left: 20px; top: 20px; ${style}">${inner}</div>`;
export const shadow = (inner) => `<x-box><template shadowrootmode="open">${inner}</template></x-box>`;
export const SVG = (fill) =>
  `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'%3E%3Crect width='9' height='9' fill='${fill}'/%3E%3C/svg%3E`;
