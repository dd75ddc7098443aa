/** Gives the line that an offset is in. For many offsets in one text, it is far quicker than counting each time. */
export function lineFinder(text: string): (offset: number) => number {
  let line = 1;
  let counted = 0;
  return (offset) => {
    for (; counted < offset; counted++) if (text.charCodeAt(counted) === 10) line++;
    for (; counted > offset; counted--) if (text.charCodeAt(counted - 1) === 10) line--;
    return line;
  };
}
