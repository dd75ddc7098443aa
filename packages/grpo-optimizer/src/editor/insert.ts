import type { Span } from "@skills-coach/core";
import type { Markdown } from "@skills-coach/skill-files";
import { lineAround, lineOpening, listItem } from "./passages.js";
import type { Splice } from "./replace.js";

const at = (offset: number, text: string): Splice => ({ start: offset, end: offset, text });

/** Where the paragraph, list, table or code block that holds an offset ends. */
function blockEnd({ text, blocks, headings }: Markdown, offset: number): number {
  const heading = headings.find(({ end }) => offset < end);
  if (heading && heading.start < offset) return lineAround(text, offset).end;
  const stop = /\r?\n(?=[ \t\r]*\n|#{1,6} |$)|$/g;
  for (let from = offset; ;) {
    stop.lastIndex = from;
    const end = stop.exec(text)?.index ?? text.length;
    const code = blocks.find((block) => block.start <= end + 2 && end < block.end - 2);
    if (!code) return end;
    from = code.end;
  }
}

/** A paragraph of its own, after the one that holds the passage, or else at the end of the file. */
export function paragraphAfter(markdown: Markdown, passage: Span | undefined, text: string): Splice {
  const end = passage ? blockEnd(markdown, passage.end) : markdown.text.trimEnd().length;
  return at(end, `\n\n${text.trim()}`);
}

/** Goes on from a passage in the form of its place: a line of code, a table row, a list item or a sentence. */
export function insertion(markdown: Markdown, passage: Span, text: string): Splice {
  const source = markdown.text;
  const line = lineAround(source, passage.end);
  const content = source.slice(line.start, line.end);
  const added = text.trim();
  const onNewLines = (opening: string, lines: string) =>
    at(line.end, `\n${lines}`.replaceAll("\n", `\n${opening}`));
  const margin = /^[ \t>]*/.exec(content)?.[0] ?? "";

  if (markdown.blocks.some(({ start, end }) => start <= passage.start && passage.end <= end))
    return onNewLines(/^[ \t]/.test(text) ? "" : margin, text.replace(/^\n+/, "").trimEnd());
  if (/^\s*\|/.test(content))
    return added.startsWith("|") ? onNewLines(margin, added) : paragraphAfter(markdown, passage, added);
  const isHeading = /^ {0,3}#{1,6} /.test(content);
  if (isHeading || added.includes("\n")) return paragraphAfter(markdown, passage, added);

  // A new step in a numbered list would shift the numbers that other passages refer to, so it joins its step.
  const sentence = added.replace(lineOpening, "");
  const isBullet = listItem.test(content) && !/^[ \t>]*\d/.test(content);
  const runsOn = /^\r?\n[ \t]+[^\s*+-]/.test(source.slice(line.end, line.end + 80));
  if (isBullet && !runsOn && (listItem.test(added) || !/[.!?。]\s*$/.test(content)))
    return onNewLines(lineOpening.exec(content)?.[0] ?? "", sentence);

  const end = blockEnd(markdown, passage.end);
  const rest = source.slice(passage.end - 1, end);
  const stop = /[.!?][*_`")]*(?=\s|$)|。|(?=\r?\n[ \t>]*(?:[-+*]|\d+[.)]|```)[ \w\n])/.exec(rest);
  if (!stop) return paragraphAfter(markdown, passage, sentence);
  const needsStop = stop[0] === "" && rest[stop.index - 1] !== ":";
  return at(passage.end - 1 + stop.index + stop[0].length, `${needsStop ? "." : ""} ${sentence}`);
}

/** Puts `text` in the place of all that stands under a heading, down to the next heading of its rank. */
export function sectionRewrite(markdown: Markdown, passage: Span, text: string): Splice | undefined {
  const { headings, text: source } = markdown;
  const rankOf = ({ start, end }: Span) => /^#*/.exec(source.slice(start, end))?.[0].length ?? 0;
  const heading = headings.find(({ start, end }) => start <= passage.start && passage.end <= end);
  if (!heading) return undefined;
  const next = headings.find((other) => other.start > heading.start && rankOf(other) <= rankOf(heading));
  const end = source.slice(0, next?.start).trimEnd().length;
  const body = text.trim();
  if (body === "") return { start: heading.start, end: next?.start ?? source.length, text: "" };
  if (body.startsWith(`${"#".repeat(rankOf(heading))} `)) return { start: heading.start, end, text: body };
  return { start: lineAround(source, heading.start).end, end, text: `\n\n${body}` };
}
