import type { Skill, Span, TreeFile } from "@skills-coach/core";
import MarkdownIt from "markdown-it";
import { readFrontmatter } from "./frontmatter.js";
import { inNestedSkill } from "./references.js";

export interface Passage extends Span {
  text: string;
  /** The nearest heading above. */
  heading: string;
  /** The line that it stands in; for a code block, the prose just before it. */
  context: string;
}

export interface Markdown {
  text: string;
  /** Where the text after the frontmatter starts. */
  bodyStart: number;
  blocks: (Passage & { language: string })[];
  codeSpans: Passage[];
  /** Link and image targets. */
  links: Passage[];
  /** Paths such as references/guide.md that stand in prose with no markup. */
  barePaths: Passage[];
}

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** The block parser gives lines, but the inline parser gives no positions, which edits need. */
function parseBlocks(text: string) {
  if (!parser) {
    parser = new MarkdownIt();
    parser.core.ruler.enableOnly(["normalize", "block"]);
    parser.block.ruler.disable("reference");
  }
  return parser.parse(text, {});
}

const codeSpan = /(?<![`\\])(`+)(?!`)(.{1,1000}?)(?<!`)\1(?!`)/dg;
const link =
  /\]\(\s*(?:<([^>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,99}\)){1,500}))(?:\s+"[^"\n]*")?\s*\)|^ {0,3}\[[^\]^\n]+\]:\s+(\S+)\s*$/dg;

const barePath =
  /(?<=^|\s|\*\*)(?:scripts?|references?|assets|templates?)\/[\w./-]{1,200}\.[a-z]\w{0,4}(?=[.,:;*]*(?:\s|$))/gi;

/** Finds the code blocks, code spans and links of a Markdown text, each with its offsets. */
export function scanMarkdown(text: string): Markdown {
  const frontmatter = readFrontmatter(text);
  const bom = text.startsWith("\uFEFF") ? 1 : 0;
  const bodyStart = frontmatter.placement === "first" ? frontmatter.end : bom;
  const found: Markdown = { text, bodyStart, blocks: [], codeSpans: [], links: [], barePaths: [] };
  const body = text.slice(bodyStart);
  const lineStarts = [0, ...[...body.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length)];
  const offsetOf = (line: number) => bodyStart + (lineStarts[line] ?? body.length);
  let heading = "";
  let prose = "";
  let scannedTo = 0;

  function scanLine(line: number): void {
    const offset = offsetOf(line);
    prose = text.slice(offset, offsetOf(line + 1)).trimEnd();
    const passage = ([start, end]: [number, number]): Passage => {
      return {
        text: prose.slice(start, end),
        start: offset + start,
        end: offset + end,
        heading,
        context: prose,
      };
    };
    let outsideCode = prose;
    for (const match of prose.matchAll(codeSpan)) {
      if (match.indices?.[2]) found.codeSpans.push(passage(match.indices[2]));
      outsideCode = outsideCode.replace(match[0], " ".repeat(match[0].length));
    }
    for (const match of outsideCode.matchAll(link)) {
      const target = match.indices?.slice(1).find(Boolean);
      if (target) found.links.push(passage(target));
    }
    for (const match of outsideCode.matchAll(barePath)) {
      found.barePaths.push(passage([match.index, match.index + match[0].length]));
    }
  }

  const tokens = parseBlocks(body);
  for (const [index, token] of tokens.entries()) {
    if (!token.map) continue;
    const [first, after] = token.map;
    if (token.type === "heading_open") heading = tokens[index + 1]?.content ?? "";
    if (token.type === "fence" || token.type === "code_block") {
      const from = token.type === "fence" ? first + 1 : first;
      const lines = token.content === "" ? 0 : token.content.replace(/\n$/, "").split("\n").length;
      const [start, end] = [offsetOf(from), offsetOf(from + lines)];
      const quoted = /^\s*>/.test(text.slice(offsetOf(first), offsetOf(first + 1)));
      const raw = text.slice(start, end);
      const code = quoted ? raw.replace(/^[ \t]*>/gm, (mark) => " ".repeat(mark.length)) : raw;
      const language = token.info.trim().split(/\s/)[0]?.toLowerCase() ?? "";
      found.blocks.push({ text: code, start, end, heading, context: prose, language });
    } else if (token.type === "inline" || token.type === "tr_open") {
      for (let line = Math.max(first, scannedTo); line < after; line++) scanLine(line);
      scannedTo = after;
    }
  }
  return found;
}

// Edited copies of a skill share most of their files, so each is scanned once.
const scans = new WeakMap<TreeFile, Markdown>();

/** The Markdown that instructs: SKILL.md first, then the rest, less changelogs, templates and test data. */
export function markdownFiles(skill: Skill): Map<string, Markdown> {
  const isData =
    /(^|\/)(assets|templates?|tests?|fixtures)\/|(^|\/)(change(log|s)|history|licen[cs]e)[^/]*$/i;
  const isNested = inNestedSkill(skill);
  const files = [...skill.files]
    .filter(([path]) => /\.md$/i.test(path) && !isData.test(path) && !isNested(path))
    .sort(([a], [b]) => Number(b === skill.entry) - Number(a === skill.entry));
  return new Map(
    files.map(([path, file]) => {
      const scan = scans.get(file) ?? scanMarkdown(file.content.toString("utf8"));
      scans.set(file, scan);
      return [path, scan];
    }),
  );
}
