const ID_SHAPES = [
  /^\d+$/,
  /^\d{4}-\d\d-\d\d/,
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
  /^(?=.*\d)[\da-f]{7,}$/i,
  /^[a-z]{1,10}[-_]\d+$/i,
  /^[a-z]{0,10}\d{3,}$/i,
  /^\d+-[a-z]/i,
  /^(?=.*\d.*\d)[a-z\d_]{12,}$/i,
  /^(?=(.*[A-Z]){4})(?=.*[a-z])[\w-]{16,}$/,
];

/** Whether a path segment names one record rather than one kind of page. */
export function isIdSegment(segment: string): boolean {
  return segment.length > 200 || ID_SHAPES.some((shape) => shape.test(segment));
}
