/** JSON writers may escape more than they must: a slash, or any sign such as `+`, `=` and `&`. */
const needless = /\\{1,8}(?:\/|u00[2-7][\dA-Fa-f])/g;

/** The text with such escapes undone, and the way from an offset in it back to the original. Ask in rising order. */
export function unescaped(text: string): { plain: string; original(offset: number): number } {
  const places: number[] = [];
  const shifts: number[] = [];
  let removed = 0;
  const plain = text.replace(needless, (escaped, offset: number) => {
    places.push(offset - removed);
    removed += escaped.length - 1;
    shifts.push(removed);
    return escaped.endsWith("/") ? "/" : String.fromCharCode(Number.parseInt(escaped.slice(-2), 16));
  });
  let passed = 0;
  function original(offset: number): number {
    while ((places[passed] ?? offset) < offset) passed++;
    return offset + (shifts[passed - 1] ?? 0);
  }
  return { plain, original };
}
