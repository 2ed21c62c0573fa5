/** A number as every report writes it: 10,396. `toLocaleString` would load ICU data at start-up. */
export function digits(amount: number): string {
  return String(amount).replace(/(?<!\.\d*)\B(?=(?:\d{3})+(?!\d))/g, ',');
}

/** "1 file", "1,200 files". The noun is given in the plural. */
export function count(amount: number, plural: string): string {
  return `${digits(amount)} ${amount === 1 ? plural.replace(/s\b/, '') : plural}`;
}
