import { lineAt, oneLine, type Span } from "@skills-coach/core";
import { parseYaml, type YamlFault } from "./yaml.js";

/** A top-level key. The span covers its value. */
export interface FrontmatterEntry extends Span {
  key: string;
  /** The value's characters with no YAML meaning given to them, on one line. */
  literal: string;
  /** Plain text that YAML rejects. Agents put quotes around it and read on. */
  needsQuotes: boolean;
}

/** The span covers the block with its dashes; for an unclosed block, up to where it should close. */
export interface Frontmatter extends Span {
  /** Agents read the block only when it comes `first`. */
  placement: "first" | "late" | "unclosed" | "missing";
  entries: FrontmatterEntry[];
  fields: Record<string, unknown>;
  name: string;
  description: string;
  version: string;
  /** Set when the YAML is invalid even with quotes added. */
  error?: { message: string; line: number; beyondLimit?: boolean };
}

function parse(yaml: string): { fields: Record<string, unknown> } | YamlFault {
  const parsed = parseYaml(yaml);
  if (!("value" in parsed)) return parsed;
  const value = parsed.value ?? {};
  if (typeof value === "object" && !Array.isArray(value)) return { fields: { ...value } };
  return { message: "It must be a list of `key: value` lines", offset: 0 };
}

function findEntries(yaml: string, offset: number, valid: boolean): FrontmatterEntry[] {
  // A value runs on over indented lines, and over blank lines between them.
  const entries = yaml.matchAll(/^([\w-]+):(?=\s|$)([ \t]*)([^\r\n]*(?:(?:\r?\n)+[ \t]+[^\r\n]*)*)/gm);
  return [...entries].map((match) => {
    const [whole, key = "", gap = "", value = ""] = match;
    const start =
      offset + match.index + key.length + 1 + gap.length + value.length - value.trimStart().length;
    const isBlock = /^[|>][+-]?\d?\s/.test(value) || (/^\s/.test(value) && key !== "description");
    const isStructure = isBlock || (key !== "description" && value.startsWith("{"));
    return {
      key,
      start,
      end: start + value.trim().length,
      literal: oneLine(value),
      needsQuotes: !valid && !isStructure && !("fields" in parse(whole)),
    };
  });
}

function findBlock(text: string): Pick<Frontmatter, "placement" | "start" | "end"> & { yaml: Span } {
  const bom = text.startsWith("\uFEFF") ? 1 : 0;
  const opening = /^---[ \t]*\r?\n/m.exec(text.slice(bom, 4096));
  const missing = { placement: "missing", start: 0, end: 0, yaml: { start: 0, end: 0 } } as const;
  if (!opening) return missing;
  const start = bom + opening.index;
  const from = start + opening[0].length;
  const rest = text.slice(from);
  const closing = /^---[ \t]*(\r?\n|$)/m.exec(rest);
  const block = rest.slice(0, closing?.index);
  // Further down, dashes are a horizontal rule unless a skill's keys follow them.
  if (opening.index > 0 && !(closing && /^(name|description):/.test(block))) return missing;
  const keys = /^(?:(?:[\w-]+:|[ \t]+\S|- )[^\n]*\n)*/.exec(block)?.[0] ?? "";
  const closedByRule =
    /^\s*\n#+ /.test(`\n${block.slice(keys.length)}`) && !/^[\w-]+:/m.test(block.slice(keys.length));
  if (!closing || (closedByRule && !("fields" in parse(block)))) {
    const end = from + keys.length;
    return { placement: "unclosed", start, end, yaml: { start: from, end } };
  }
  const yaml = { start: from, end: from + closing.index };
  return { placement: opening.index > 0 ? "late" : "first", start, end: yaml.end + closing[0].length, yaml };
}

/** Where the text after the frontmatter, or else after a byte order mark, starts. */
export function findBodyStart(text: string): number {
  const bom = text.startsWith("\uFEFF") ? 1 : 0;
  const block = text.startsWith("---", bom) ? findBlock(text) : undefined;
  return block?.placement === "first" ? block.end : bom;
}

/** Reads frontmatter as agents do: real YAML first, then once more with plain values quoted. */
export function readFrontmatter(text: string): Frontmatter {
  const { yaml: span, ...block } = findBlock(text);
  const yaml = text.slice(span.start, span.end);
  let parsed = parse(yaml);
  const beyondLimit = !("fields" in parsed) && parsed.beyondLimit;
  const entries = beyondLimit ? [] : findEntries(yaml, span.start, "fields" in parsed);
  let quoted = yaml;
  for (const entry of entries.filter(({ needsQuotes }) => needsQuotes).reverse()) {
    quoted =
      quoted.slice(0, entry.start - span.start) +
      JSON.stringify(entry.literal) +
      quoted.slice(entry.end - span.start);
  }
  if (quoted !== yaml) parsed = parse(quoted);
  if (!("fields" in parsed)) {
    const error = {
      message: parsed.message,
      beyondLimit: parsed.beyondLimit,
      line: lineAt(text, span.start) + lineAt(quoted, parsed.offset) - 1,
    };
    return { ...block, entries, fields: {}, name: "", description: "", version: "", error };
  }
  const { fields } = parsed;
  const textField = (key: string): string => {
    const value = fields[key];
    if (typeof value === "string") return value.trim();
    return value == null ? "" : (entries.find((entry) => entry.key === key)?.literal ?? "");
  };
  const metadata: { version?: unknown } = Object(fields.metadata);
  const version = textField("version") || String(metadata.version ?? "");
  return {
    ...block,
    entries,
    fields,
    name: textField("name"),
    description: textField("description"),
    version,
  };
}
