import { only, unique } from "@skills-coach/core";

const fold = (text: string) => text.toLowerCase().replace(/(?<=[a-z\d])[-_ ]/g, "");

/** One letter added, dropped, swapped with the next, or changed inside a long word. */
function isSlip(a: string, b: string): boolean {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  let tail = 0;
  while (tail < Math.min(a.length, b.length) - start && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [x, y] = [a.slice(start, a.length - tail), b.slice(start, b.length - tail)];
  // `--ma20` and `--ma50`, or `plan-a` and `plan-b`, are different things.
  if (!/^[a-z]*$/i.test(x + y)) return false;
  const word = `${/[a-z]*$/i.exec(a.slice(0, start))?.[0]}${x}${/^[a-z]*/i.exec(a.slice(a.length - tail))?.[0]}`;
  if (x.length + y.length === 1) return word.length + y.length >= 4;
  if (x.length === 1 && y.length === 1) return word.length >= 6;
  return x.length === 2 && y === `${x[1]}${x[0]}` && word.length >= 4;
}

function nearSpellings(written: string, known: readonly string[]): string[] {
  const respelled = known.filter((name) => fold(name) === fold(written));
  return unique(respelled.length > 0 ? respelled : known.filter((name) => isSlip(written, name)));
}

/** The one known name that a misspelled one evidently means. Two that fit equally well give none. */
export function evidentSpelling(written: string, known: readonly string[]): string | undefined {
  return only(nearSpellings(written, known));
}

/** As for any name; also a flag cut short, or one that differs only by `-file` or `-path`. */
export function evidentFlag(written: string, known: readonly string[]): string | undefined {
  const long = unique(known).filter((flag) => flag.startsWith("--"));
  const flag = written.replace(/^-(?=\w\w)/, "--");
  const stem = (text: string) => text.replace(/-(file|path)$/, "");
  // `--output` may be short for `--output-dir`, but the value that follows it would be of another kind.
  const completes = (name: string) =>
    flag.length >= 5 && name.startsWith(flag) && !name.slice(flag.length).includes("-");
  const near = nearSpellings(flag, long);
  return only(near.length > 0 ? near : long.filter((name) => stem(name) === stem(flag) || completes(name)));
}
