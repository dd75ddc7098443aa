// For most frontmatter, the YAML library takes longer than all the rules together. This reads only forms whose
// meaning is beyond doubt, and leaves the rest to the library, which yaml.test.ts holds it against.

/** A key, the rest of its line, and the indented lines or list items below it. */
const entry = /([A-Za-z][\w-]{0,99}):(?: +([^\n]*))?\n((?:\n*(?: +[^ \n]|- )[^\n]*\n)*)\n*/y;
/** Control characters, and white space other than a space and a line feed. */
const unusual =
  /[^\n -~\u00a1-\u167f\u1681-\u1fff\u200b-\u2027\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\ufffd]/;
const keyword = /^(?:null|true|false)$/i;
const plain = /^(?:[A-Za-z\u00c0-\ufffd]|\d+\.\d+\.\d)/;
const mostLevels = 8;

/** JSON is YAML, except that YAML rejects a repeated key, which would vanish from the result. */
function json(text: string): unknown {
  if (text.length > 4000 || text.split(/[[{]/).length > 20) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value).replaceAll(" ", "") === text.replaceAll(" ", "") ? value : undefined;
  } catch {
    return undefined;
  }
}

function oneLineValue(text: string): unknown {
  if (plain.test(text) && !keyword.test(text)) return /: | #|:$/.test(text) ? undefined : text;
  if (/^"[^"\\]*"$|^'[^']*'$/.test(text)) return text.slice(1, -1);
  if (/^'[^']*(?:''[^']*)*'$/.test(text)) return text.slice(1, -1).replaceAll("''", "'");
  if (/^\d{1,9}(?:\.\d{1,9})?$/.test(text)) return Number(text);
  if (/^\[[A-Za-z][\w-]*(?:, [A-Za-z][\w-]*)*\]$/.test(text)) return allOf(text.slice(1, -1).split(", "));
  return /^(?:["[{]|true$|false$)/.test(text) ? json(text) : undefined;
}

function allOf(items: string[]): unknown[] | undefined {
  const values = items.map((item) => oneLineValue(item.trim()));
  return values.includes(undefined) ? undefined : values;
}

function blockText(header: string, lines: string[]): string | undefined {
  const isFolded = header.startsWith(">");
  if (isFolded && lines.some((line) => line === "" || line.startsWith(" "))) return undefined;
  return lines.join(isFolded ? " " : "\n") + (header.endsWith("-") ? "" : "\n");
}

function read(inline: string, below: string, level: number): unknown {
  if (below === "") return oneLineValue(inline);
  const indent = " ".repeat(below.search(/[^ ]/));
  const indented = below.slice(0, -1).split("\n");
  if (indented[0] === "" || !indented.every((line) => line === "" || line.startsWith(indent)))
    return undefined;
  const lines = indented.map((line) => line.slice(indent.length));
  if (inline === "" && lines.every((line) => line.startsWith("- ")))
    return allOf(lines.map((line) => line.slice(2)));
  if (indent === "" || level === mostLevels) return undefined;
  if (/^[>|]-?$/.test(inline)) return blockText(inline, lines);
  if (inline === "") return readMap(`${lines.join("\n")}\n`, level + 1);
  const isWrapped = plain.test(inline) && !lines.includes("");
  return isWrapped ? oneLineValue([inline, ...lines.map((line) => line.trim())].join(" ")) : undefined;
}

function readMap(text: string, level: number): Record<string, unknown> | undefined {
  const fields: Record<string, unknown> = {};
  for (let at = 0; at < text.length;) {
    entry.lastIndex = at;
    const match = entry.exec(text);
    const key = match?.[1];
    if (!key || keyword.test(key) || key in fields) return undefined;
    fields[key] = read(match[2]?.trim() ?? "", match[3] ?? "", level);
    if (fields[key] === undefined) return undefined;
    at += match[0].length;
  }
  return fields;
}

/** Undefined unless all of the text is in the simple forms. */
export function readSimpleYaml(text: string): Record<string, unknown> | undefined {
  return text === "" || unusual.test(text) ? undefined : readMap(text, 0);
}
