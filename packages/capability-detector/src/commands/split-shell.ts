import type { Word } from "@skills-coach/core";

export interface ShellWord extends Word {
  /** As written, with its quotes. */
  raw: string;
}

export interface SimpleCommand {
  words: ShellWord[];
  /** Operators and their targets, as written. */
  redirections: ShellWord[];
  /** The command whose output is piped into this one. */
  upstream?: SimpleCommand;
}

// Documentation is shell with stand-ins in it, which a real shell grammar would read as redirections and globs.
const pieces = {
  doubleQuoted: String.raw`"(?:[^"\\]|\\[\s\S])*"`,
  singleQuoted: "'[^']*'",
  substitution: String.raw`\$\((?:[^()]|\([^()]*\))*\)|\$\{[^}\n]{0,500}\}|\`[^\`\n]*\``,
  angled: String.raw`<[^\s<>][^<>\n]{0,80}(?<!\s)>`,
  bracketed: String.raw`\[(?:[^[\]\n]|\[[^[\]\n]*\])*\]`,
  braced: String.raw`\{[^{}\n]{0,2000}\}`,
  escaped: String.raw`\\[^\r\n]`,
  alternative: String.raw`(?<=\w)\|(?=\w)`,
  plain: String.raw`[^\s|&;<>()\\]`,
};
const token = new RegExp(
  [
    String.raw`(?<blank>[ \t\r]+|\\[ \t]*(?:#[^\n]*)?\r?\n|#[^\n]*)`,
    String.raw`(?<heredoc><<-?\s*["']?(?<tag>\w+)["']?(?:[\s\S]*?\n\s*\k<tag>\b|[\s\S]*))`,
    String.raw`(?<redirection>\d?>&\d|(?:\d|&)?>>?|<<<)`,
    `(?<word>(?:${Object.values(pieces).join("|")})+)`,
    "(?<input><)",
    String.raw`(?<pipe>\|(?!\|)\s*)`,
    String.raw`\|\||[\s\S]`,
  ].join("|"),
  "g",
);

function isPlaceholder(raw: string): boolean {
  const expanded = raw.replace(/'[^']*'/g, "");
  const bare = expanded.replace(/"(?:[^"\\]|\\[\s\S])*"/g, "");
  if (/[$`]/.test(expanded) || /[<[{|]/.test(bare)) return true;
  // "Your …", "… path" and "file name" in Chinese, Japanese and Korean.
  if (
    /你的|您的|[路目][径徑录錄]["']?$|文件名|檔案名|あなたの|パス["']?$|ファイル名|경로["']?$|파일명/.test(
      raw,
    )
  )
    return true;
  return /\.\.\.|…|^["']?(<[^<>]*>|\{\w+\}|\[[\w -]+\])["']?$|path\/to|^["']?your[-_]|YYYY|XXX/i.test(raw);
}

function unquote(raw: string): string {
  return raw.replace(
    /"((?:[^"\\]|\\[\s\S])*)"|'([^']*)'|\\(.)/g,
    (_, double, single, escaped) => double ?? single ?? escaped,
  );
}

/** Splits documented shell into commands, joining continued lines. `offset` is where the text stands in its file. */
export function splitShell(text: string, offset: number): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let current: SimpleCommand = { words: [], redirections: [] };
  let awaitsTarget = false;
  for (const { 0: raw, index, groups = {} } of `${text}\n`.matchAll(token)) {
    if (groups.blank) continue;
    const start = offset + index;
    const word = { raw, text: unquote(raw), start, end: start + raw.length, placeholder: false };
    if (groups.word) {
      (awaitsTarget ? current.redirections : current.words).push({
        ...word,
        placeholder: isPlaceholder(raw),
      });
      awaitsTarget = false;
    } else if (groups.redirection || groups.input) {
      current.redirections.push(word);
      awaitsTarget = !/&\d$/.test(raw);
    } else {
      if (groups.heredoc) current.redirections.push(word);
      if (current.words.length > 0) commands.push(current);
      current = { words: [], redirections: [], upstream: groups.pipe ? current : undefined };
      awaitsTarget = false;
    }
  }
  return commands;
}
