/** Numbers as people type them, with a decimal point or a decimal comma. */

/** NaN for text that is no number. */
export function readNumber(text: string): number {
  return text.trim() === "" ? NaN : Number(text.replace(",", ".").replace("\u2212", "-"));
}

/**
 * The items of a list. Semicolons and spaces divide them. A comma between digits is a decimal mark
 * ("1,5; 2,5"), unless it cannot be one: in "1,2,3", in "0.1,1", or where numbers are `whole`.
 */
export function splitNumbers(text: string, whole = false): string[] {
  const isDecimal = (item: string) =>
    !whole && /\d,\d/.test(item) && Number.isFinite(readNumber(item));
  return text
    .split(/,?[\s;]+|,$/)
    .flatMap((item) => (isDecimal(item) ? item : item.split(",")))
    .filter(Boolean);
}
