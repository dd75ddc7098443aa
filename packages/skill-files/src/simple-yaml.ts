// Most frontmatter is a few `key: text` lines, for which the YAML library takes longer than all the rules together.
// This reads only forms whose meaning is beyond doubt; yaml.test.ts holds it against the library.

const entry = /([A-Za-z][\w-]{0,99}):(?: +([^\n]*))?\n((?: +[^ \n][^\n]*\n)*)/y;
/** Control characters, and line breaks other than a line feed. */
const unusual = /[^\n -~\u00a1-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const keyword = /^(?:null|true|false)$/i;
const plain = /^(?:[A-Za-z\u00c0-\ufffd]|\d+\.\d+\.\d)/;

function scalar(text: string): string | boolean | undefined {
  if (text === "true" || text === "false") return text === "true";
  if (/^"[^"\\]*"$|^'[^']*'$/.test(text)) return text.slice(1, -1);
  return plain.test(text) && !keyword.test(text) && !/: | #|:$/.test(text) ? text : undefined;
}

const withoutEndSpaces = (text: string) => (text.endsWith(" ") ? text.replace(/(?<! ) +$/, "") : text);

function read(inline: string, below: string, depth: number): unknown {
  if (below === "") return scalar(inline);
  const indent = " ".repeat(below.search(/[^ ]/));
  const indented = below.slice(0, -1).split("\n");
  if (!indented.every((line) => line.startsWith(indent))) return undefined;
  const lines = indented.map((line) => line.slice(indent.length));
  if (/^[>|]-?$/.test(inline)) {
    if (lines.some((line) => line.startsWith(" "))) return undefined;
    return lines.join(inline.startsWith(">") ? " " : "\n") + (inline.endsWith("-") ? "" : "\n");
  }
  if (inline !== "" || depth > 4) return undefined;
  if (!lines[0]?.startsWith("- ")) return readSimpleYaml(`${lines.join("\n")}\n`, depth + 1);
  const items = lines.map((line) =>
    line.startsWith("- ") ? scalar(withoutEndSpaces(line.slice(2))) : undefined,
  );
  return items.includes(undefined) ? undefined : items;
}

/** Undefined unless all of the text is in the simple forms. */
export function readSimpleYaml(text: string, depth = 0): Record<string, unknown> | undefined {
  if (text === "" || unusual.test(text)) return undefined;
  const fields: Record<string, unknown> = {};
  for (let at = 0; at < text.length; ) {
    entry.lastIndex = at;
    const [whole, key, inline = "", below = ""] = entry.exec(text) ?? [];
    if (!whole || !key || keyword.test(key) || key in fields) return undefined;
    fields[key] = read(withoutEndSpaces(inline), below, depth);
    if (fields[key] === undefined) return undefined;
    at += whole.length;
  }
  return fields;
}
