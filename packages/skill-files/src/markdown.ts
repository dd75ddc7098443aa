import type { Skill, Span, TreeFile } from "@skills-coach/core";
import { findBodyStart } from "./frontmatter.js";
import { type Blocks, findBlocks } from "./markdown-blocks.js";
import { inNestedSkill } from "./references.js";
import { remembered } from "./remembered.js";
import { textOf } from "./tree.js";

export interface Passage extends Span {
  text: string;
  /** The line that it stands in; for a code block, the prose just before it. */
  context: string;
  /** What precedes it in its line. */
  lead: string;
}

interface Block extends Passage {
  language: string;
  /** The nearest heading above. */
  heading: string;
}

const codeSpan = /(?<![`\\])(`{1,9})(?!`)(.{1,1000}?)(?<!`)\1(?!`)/g;
const link =
  /\]\(\s{0,9}(?:<([^>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,99}\)){1,500}))(?:\s{1,9}"[^"\n]{0,500}")?\s{0,9}\)|^ {0,3}\[[^\]^\n]+\]:\s+(\S+)\s*$/g;
const barePath =
  /(?<=^|\s\(?|\*\*)(?:scripts?|references?|assets|templates?)\/[\w./-]{1,200}\.[a-z]\w{0,4}(?=[.,:;*)]{0,9}(?:\s|$))/gi;
const pathShape = /^[^\s:/]*\/[^\s:]*[^\s:/]\.[a-z]\w{0,8}$/i;

/** What a line must hold to have a link to a file, or a path, in it. */
const referenceSign =
  /\]\((?!https?:|#)|\]: (?=\S+\r?$)|\/(?:(?<=(?:scripts?|references?|assets|templates?)\/)|[^\s/`]{1,200}`(?<=\.\w{1,9}`))/gm;

export const looksLikePath = (text: string) => text.length <= 500 && pathShape.test(text);

/** The parts of a Markdown text, each with its offsets. A part is looked for when it is first asked for. */
export class Markdown {
  /** Where the text after the frontmatter starts. */
  readonly bodyStart: number;
  #structure?: Blocks;
  #blocks?: Block[];
  #codeSpans?: Passage[];
  #references?: { links: Passage[]; paths: Passage[] };

  constructor(readonly text: string) {
    this.bodyStart = findBodyStart(text);
  }

  private get structure(): Blocks {
    this.#structure ??= findBlocks(this.text, this.bodyStart);
    return this.#structure;
  }

  get blocks(): Block[] {
    const { code, prose } = this.structure;
    let context = "";
    this.#blocks ??= code.map(({ start, end, language, quoted }, index) => {
      const above = this.text.slice(prose[index]?.start, prose[index]?.end).trimEnd();
      context = above.slice(above.lastIndexOf("\n") + 1) || context;
      const raw = this.text.slice(start, end);
      const text = quoted ? raw.replace(/^[ \t]*>/gm, (mark) => " ".repeat(mark.length)) : raw;
      return { text, start, end, context, lead: "", language, heading: this.headingAt(start) };
    });
    return this.#blocks;
  }

  /** Each from its first `#` to the end of its line. */
  get headings(): readonly Span[] {
    return this.structure.headings;
  }

  get codeSpans(): Passage[] {
    this.#codeSpans ??= this.linesWith(/`/g).flatMap((line) => spansIn(line));
    return this.#codeSpans;
  }

  /** The targets of links and images, less those that are plainly to the web or within the page. */
  get links(): Passage[] {
    return this.references.links;
  }

  /** What looks like a file's path: a code span, or in plain prose one such as references/guide.md. */
  get paths(): Passage[] {
    return this.references.paths;
  }

  /** The nearest heading above an offset. */
  headingAt(offset: number): string {
    const { headings } = this.structure;
    const heading = headings[firstEndingAfter(headings, offset) - 1];
    return heading ? this.text.slice(heading.start, heading.end).replace(/^#+/, "").trim() : "";
  }

  private get references() {
    if (this.#references) return this.#references;
    const links: Passage[] = [];
    const paths: Passage[] = [];
    for (const line of this.linesWith(referenceSign)) {
      const spans = spansIn(line);
      const inCode = coveredBy(spans);
      for (const span of spans) if (looksLikePath(span.text)) paths.push(span);
      for (const match of matches(link, line.text)) {
        const target = match[1] ?? match[2] ?? match[3] ?? "";
        const at = match.index + match[0].indexOf(target, match[0].indexOf("]") + 2);
        if (!/^(https?:|#)/.test(target) && !inCode(line.start + match.index))
          links.push(passage(line, at, target));
      }
      for (const { 0: path, index } of matches(barePath, line.text)) {
        if (!inCode(line.start + index)) paths.push(passage(line, index, path));
      }
    }
    this.#references = { links, paths };
    return this.#references;
  }

  private linesWith(sign: RegExp): Line[] {
    const { text } = this;
    const lines: Line[] = [];
    let inProse: ((offset: number) => boolean) | undefined;
    for (sign.lastIndex = this.bodyStart; sign.test(text);) {
      const start = Math.max(this.bodyStart, text.lastIndexOf("\n", sign.lastIndex - 1) + 1);
      sign.lastIndex = text.indexOf("\n", start) + 1 || text.length;
      inProse ??= coveredBy(this.structure.prose);
      if (inProse(start)) lines.push({ start, text: text.slice(start, sign.lastIndex).trimEnd() });
    }
    return lines;
  }
}

interface Line {
  start: number;
  text: string;
}

/** As `matchAll`, which copies its pattern for every line and so takes twice as long. */
function matches(pattern: RegExp, text: string): RegExpExecArray[] {
  const all: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) all.push(match);
  return all;
}

function passage(line: Line, at: number, text: string): Passage {
  const start = line.start + at;
  const from = Math.max(0, at - 500);
  const context = line.text.slice(from, at + text.length + 500);
  return { text, start, end: start + text.length, context, lead: line.text.slice(from, at) };
}

function spansIn(line: Line): Passage[] {
  return matches(codeSpan, line.text).map(({ 1: ticks = "", 2: text = "", index }) =>
    passage(line, index + ticks.length, text),
  );
}

function firstEndingAfter(spans: readonly Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Tells whether an offset lies in one of the spans, which are in order. */
export function coveredBy(spans: readonly Span[]): (offset: number) => boolean {
  return (offset) => (spans[firstEndingAfter(spans, offset)]?.start ?? Infinity) <= offset;
}

export const scanMarkdown = (text: string) => new Markdown(text);

const notInstructions =
  /(^|\/)(assets|templates?|tests?|fixtures)\/|(^|\/)(change(log|s)|history|licen[cs]e)[^/]*$|(^|\/)(todo|roadmap)\.md$/i;

// Edited copies of a skill share most of their files, so each is scanned once.
const scanOf = remembered((_: TreeFile, text: string) => new Markdown(text));

/** The Markdown that instructs: SKILL.md first, then the rest, less changelogs, plans, templates and test data. */
export const markdownFiles = remembered((skill: Skill): Map<string, Markdown> => {
  const { files, entry } = skill;
  const isNested = inNestedSkill(skill);
  const found = new Map<string, Markdown>();
  for (const path of [entry, ...files.keys()]) {
    const file = /\.md$/i.test(path) && !notInstructions.test(path) && !isNested(path) && files.get(path);
    if (file) found.set(path, scanOf(file, textOf(files, path)));
  }
  return found;
});

const chmodTargets = remembered((skill: Skill) =>
  [...markdownFiles(skill).values()].flatMap(({ text }) =>
    [...text.matchAll(/\bchmod (?:-R )?(?:[uga]*\+r?x|7\d\d) ([^\n`#;&]{1,300})/g)].flatMap(
      ([, targets = ""]) =>
        targets.split(/[\s"']+/).map((target) => target.slice(target.lastIndexOf("/") + 1)),
    ),
  ),
);

/** Whether the instructions tell the reader to set this script's run bit. */
export function isMadeExecutable(skill: Skill, path: string): boolean {
  return chmodTargets(skill).some((name) =>
    name.startsWith("*") ? path.endsWith(name.slice(1)) : `/${path}`.endsWith(`/${name}`),
  );
}
