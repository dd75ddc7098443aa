import { oneLine } from "@skills-coach/core";

/** Text from a skill, a model or a log, on one line and with no Markdown or HTML meaning left in it. */
export function plain(text: string): string {
  return oneLine(text.replace(/\p{Cc}/gu, " "))
    .replace(/[\\`*[\]<>|~&]|(?<![a-z\d])_|_(?![a-z\d])|^[#+=-]/gi, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");
}

export function table(header: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [
    line(header.map(plain)),
    line(header.map(() => "---")),
    ...rows.map((row) => line(row.map(plain))),
  ].join("\n");
}

export function list(items: readonly string[]): string {
  return items.map((item) => `- ${plain(item)}`).join("\n");
}

type Block = string | false | null | undefined;

export function document(...blocks: Block[]): string {
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** Nothing at all, when no block has content. */
export function section(title: string, ...blocks: Block[]): string {
  return blocks.some(Boolean) ? document(`## ${plain(title)}`, ...blocks).trimEnd() : "";
}
