interface Located {
  path: string;
  location: string;
}

export const byText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Pads numbers, so that slide 9 comes before slide 10. */
const padded = (location: string): string => location.replace(/\d+/g, (number) => number.padStart(9, '0'));

export function byPlace(a: Located, b: Located): number {
  return byText(a.path, b.path) || byText(padded(a.location), padded(b.location));
}
