/** With commas. `toLocaleString` would do, but its first call takes as long as starting the program. */
export function digits(amount: number): string {
  return String(amount).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ",");
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${digits(amount)} ${amount === 1 ? noun : plural}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Shortens from the middle, since output tends to state its point first or last. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  return `${text.slice(0, half)} […] ${text.slice(-half)}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Each model counts differently. Four bytes a token is near enough for English, code and Chinese alike. */
export const estimateTokens = (text: string) => Math.ceil(Buffer.byteLength(text) / 4);

/** These scripts are written without spaces between words. */
const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
let segmenter: Intl.Segmenter | undefined;

function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  // The segmenter takes time by the square of a text's length.
  const pieces = run.match(/.{1,500}/gu) ?? [];
  return pieces.flatMap((piece) => Array.from(segmenter?.segment(piece) ?? [], (part) => part.segment));
}

/** The words of a text in any language, in lower case. */
export function words(text: string): string[] {
  const runs = text.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  return unspaced.test(text) ? runs.flatMap((run) => (unspaced.test(run) ? segment(run) : run)) : runs;
}

/** Every run of `size` words. A shorter text has none. */
export function phrases(text: string, size: number): Set<string> {
  const all = words(text);
  return new Set(all.slice(size - 1).map((_, index) => all.slice(index, index + size).join(" ")));
}

/** A Markdown code block that the text inside can't close. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** One shell word that means exactly `text`. */
export function shellQuote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** True for a relative path that can't lead out of the folder that it starts from. */
export function isInnerPath(path: string): boolean {
  if (/^[a-z]:|[\\\0]/i.test(path)) return false;
  return path.split("/").every((part) => part !== "" && part !== "." && part !== "..");
}

/** An address as it may be shown. */
export function hidePassword(url: string): string {
  return url.replace(/(\/\/[^:/@]*):.*@/, "$1:***@");
}
