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

export function words(text: string): string[] {
  // Chinese and Japanese are written without spaces, so each character counts as a word.
  const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
  return (
    text.toLowerCase().match(new RegExp(`[${unspaced}]|(?:(?![${unspaced}])[\\p{L}\\p{N}])+`, "gu")) ?? []
  );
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
