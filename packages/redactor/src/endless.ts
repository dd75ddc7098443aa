/** A pattern that takes a match of any length. `[a]{8,}` overflows the stack on megabytes, and `[a]{8}[a]*` does not. */
export function endless(source: string, flags: string): RegExp {
  return new RegExp(source.replace(/(\[(?:\\.|[^\]\\])+\]|\\w)\{(\d+),\}/g, "$1{$2}$1*"), flags);
}

/** So much of a value is enough to judge it by. */
export const judged = (value: string) => value.slice(0, 512);
