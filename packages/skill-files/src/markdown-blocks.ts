import type { Span } from "@skills-coach/core";

// CommonMark's block structure, as far as telling code from prose needs it. A full parser takes ten times as long,
// which is most of a check; markdown.test.ts holds this one against markdown-it.

/** The span covers the lines of code, without the fences. */
interface CodeBlock extends Span {
  language: string;
  quoted: boolean;
}

export interface Blocks {
  code: CodeBlock[];
  /** The stretches between code blocks and their fences. */
  prose: Span[];
  headings: Span[];
}

const [tab, lineFeed, carriageReturn, space, hash, greaterThan, backtick, tilde] = [
  9, 10, 13, 32, 35, 62, 96, 126,
];

/** A container is a block quote, or a list item with the width of its marker. */
const quote = 0;
const mostContainers = 20;

const openingFence = /(`{3,})([^`\n]*)(?=\n|$)|(~{3,})([^\n]*)/y;
const closingFence = /(`{3,}|~{3,})[ \t\r]*(?=\n|$)/y;
const listMarker = /(?:[-+*]|\d{1,9}[.)])(?=[ \t\r\n]|$)/y;
const interruptingMarker = /(?:[-+*]|1[.)])[ \t]+\S/y;
const heading = /#{1,6}(?=[ \t\r\n]|$)/y;
const rule = /([-*_])[ \t]*\1[ \t]*\1[-*_ \t\r]*(?=\n|$)/y;
const underline = /(?:=+|-+)[ \t\r]*(?=\n|$)/y;

class Scanner {
  readonly found: Blocks = { code: [], prose: [], headings: [] };
  private readonly containers: number[] = [];
  /** The open code block. An indented one has no fence. */
  private open?: { block: CodeBlock; fence: string };
  private inParagraph = false;
  private proseStart: number;
  /** In the current line: the next character that is no space, its column, and the column of the container's content. */
  private at = 0;
  private column = 0;
  private base = 0;

  constructor(
    private readonly text: string,
    from: number,
  ) {
    this.proseStart = from;
    for (let start = from; start < text.length;) {
      const end = text.indexOf("\n", start) + 1 || text.length;
      this.readLine(start, end);
      start = end;
    }
    this.found.prose.push({ start: this.proseStart, end: text.length });
  }

  private advance(characters: number): void {
    this.at += characters;
    this.column += characters;
    for (; ; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (code === space) this.column++;
      else if (code === tab) this.column += 4 - (this.column % 4);
      else return;
    }
  }

  private get isBlank(): boolean {
    const code = this.text.charCodeAt(this.at);
    return code === lineFeed || code === carriageReturn || this.at >= this.text.length;
  }

  private get isIndented(): boolean {
    return this.column - this.base >= 4;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  private enterQuote(): boolean {
    if (this.isIndented || this.text.charCodeAt(this.at) !== greaterThan) return false;
    const mark = this.column;
    this.advance(1);
    this.base = Math.min(this.column, mark + 2);
    return true;
  }

  /** How many of the open containers the line stays in. */
  private continueContainers(): number {
    let depth = 0;
    for (const width of this.containers) {
      if (width === quote ? !this.enterQuote() : !this.isBlank && this.column - this.base < width) break;
      this.base += width;
      depth++;
    }
    return depth;
  }

  /** Whether the line belongs to the open code block. */
  private continueCode(end: number, inContainers: boolean): boolean {
    if (!this.open) return false;
    const { block, fence } = this.open;
    if (!inContainers || (fence === "" && !this.isBlank && !this.isIndented)) {
      this.open = undefined;
      return false;
    }
    this.proseStart = end;
    const mayClose = this.text.charCodeAt(this.at) === fence.charCodeAt(0) && !this.isIndented;
    if (mayClose && this.match(closingFence)?.[1]?.startsWith(fence)) this.open = undefined;
    else if (fence !== "" || !this.isBlank) block.end = end;
    return true;
  }

  private openCode(start: number, end: number, fence: string, info: string): void {
    const language = info.trim().split(/\s/, 1)[0]?.toLowerCase() ?? "";
    const block = {
      start: fence === "" ? start : end,
      end,
      language,
      quoted: this.containers.includes(quote),
    };
    this.found.code.push(block);
    this.found.prose.push({ start: this.proseStart, end: start });
    this.proseStart = end;
    this.open = { block, fence };
  }

  /** The width of the list item or quote that starts here, if one does. */
  private openContainer(interrupts: boolean): number | undefined {
    if (this.enterQuote()) return quote;
    const marker = this.isIndented ? undefined : this.match(listMarker)?.[0];
    if (!marker || this.match(rule) || (interrupts && !this.match(interruptingMarker))) return undefined;
    const afterMarker = this.column + marker.length;
    this.advance(marker.length);
    const content = this.isBlank || this.column - afterMarker > 4 ? afterMarker + 1 : this.column;
    const width = content - this.base;
    this.base = content;
    return width;
  }

  private readLine(start: number, end: number): void {
    const { containers, text } = this;
    this.at = start;
    this.column = 0;
    this.base = 0;
    this.advance(0);
    let depth = this.continueContainers();
    if (this.continueCode(end, depth === containers.length)) return;
    // Most lines start with a letter, and so with no mark of any kind.
    while (text.charCodeAt(this.at) <= greaterThan && !this.isBlank && depth < mostContainers) {
      const width = this.openContainer(this.inParagraph && depth === containers.length);
      if (width === undefined) break;
      containers.length = depth;
      depth = containers.push(width);
      this.inParagraph = false;
    }
    const code = this.isIndented ? space : text.charCodeAt(this.at);
    const fence = code === backtick || code === tilde ? this.match(openingFence) : null;
    const isHeading = code === hash && this.match(heading) !== null;
    const mayBeRule = code > hash && (code < 65 || code === 95);
    const isRule =
      mayBeRule &&
      (this.match(rule) || (this.inParagraph && depth === containers.length && this.match(underline)));
    const isText = !this.isBlank && !fence && !isHeading && !isRule;
    // A paragraph runs on, even over a line that lacks its containers' marks.
    if (isText && this.inParagraph) return;
    if (depth < containers.length) containers.length = depth;
    this.inParagraph = isText && !this.isIndented;
    if (fence) this.openCode(start, end, fence[1] ?? fence[3] ?? "", fence[2] ?? fence[4] ?? "");
    else if (isHeading) this.found.headings.push({ start: this.at, end });
    else if (isText && this.isIndented) this.openCode(start, end, "", "");
  }
}

export function findBlocks(text: string, from: number): Blocks {
  return new Scanner(text, from).found;
}
