import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";

const otherScripts = ["GB18030", "Shift_JIS", "EUC-JP", "EUC-KR", "Big5", "windows-1251", "KOI8-R"];

export const hasUtf16Mark = (content: Buffer) => ["fffe", "feff"].includes(content.toString("hex", 0, 2));

function encodingOf(content: Buffer): string {
  if (hasUtf16Mark(content)) return content[0] === 0xff ? "utf-16le" : "utf-16be";
  if (isUtf8(content)) return "utf-8";
  // Guessing is slow, and no encoding that is left has a zero byte in its text.
  if (content.includes(0)) return "windows-1252";
  const sample = content.toString("latin1", 0, 100_000);
  // One stray byte, or a cut through a character, leaves the rest UTF-8.
  const lenient = content.toString("utf8", 0, 100_000).match(/[^\0-\x7f]/g) ?? [];
  if (lenient.filter((character) => character === "\uFFFD").length < lenient.length / 4) return "utf-8";
  // The English in a file would outweigh the rest, and accented Latin letters never stand four in a row.
  const runs = /[\x80-\xff]{4}/.test(sample) ? (sample.match(/(?:[\x80-\xff][@-~]?)+/g) ?? []) : [];
  const guesses = runs.length > 0 ? analyse(Buffer.from(runs.join(" ").repeat(8), "latin1")) : [];
  return guesses.find(({ name }) => otherScripts.includes(name))?.name ?? "windows-1252";
}

/** The one place where a file's bytes become text. A UTF-8 byte order mark and carriage returns stay. */
export function toText(content: Buffer): string {
  const encoding = encodingOf(content);
  if (encoding === "utf-8") return content.toString("utf8");
  return new TextDecoder(encoding).decode(content);
}

/** The text as meant, for reading: no byte order mark, and plain line ends. */
export function decode(content: Buffer): string {
  return toText(content)
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n");
}

/** Text that can be edited and written back byte for byte. */
export function isUtf8Text(content: Buffer): boolean {
  return !content.includes(0) && isUtf8(content);
}

/** Text in any encoding. */
export function isText(content: Buffer): boolean {
  if (isUtf8Text(content) || hasUtf16Mark(content)) return true;
  const start = content.toString("latin1", 0, 8000);
  return !start.startsWith("%PDF") && !content.includes(0) && !/[^\t\n\f\r -\xff]/.test(start);
}
