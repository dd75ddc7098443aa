import { styleText } from "node:util";

/** Skills, models and logs must not be able to move the cursor or reorder what is shown. */
function safe(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\uFFFD");
}

type Style = Parameters<typeof styleText>[0];

export function styled(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, safe(text)) : safe(text);
}

/** Results go to stdout. */
export function print(text = "", style?: Style): void {
  process.stdout.write(`${style ? styled(style, text) : safe(text)}\n`);
}

/** Progress, questions and errors go to stderr. */
export function say(text: string): void {
  process.stderr.write(`${safe(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

const diffColours: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

export function printDiff(diff: string): void {
  for (const line of diff.split(/\r?\n/)) print(line, diffColours[line.charAt(0)]);
}

export function printColumns(rows: string[][]): void {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  const [header, ...lines] = rows.map((row) =>
    row
      .map((cell, column) => cell.replace(/\s/g, " ").padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  if (header !== undefined) print(header, "dim");
  if (lines.length > 0) print(lines.join("\n"));
}

export const canAsk = () => Boolean(process.stdin.isTTY && process.stderr.isTTY);

export async function confirm(message: string): Promise<boolean> {
  const prompts = await import("@clack/prompts");
  return (
    (await prompts.confirm({ message: safe(message), initialValue: false, output: process.stderr })) === true
  );
}

/** All are ticked at first. Cancelling chooses none. */
export async function choose(
  message: string,
  choices: { value: string; label: string; isOff?: boolean }[],
): Promise<string[]> {
  const prompts = await import("@clack/prompts");
  const options = choices.map(({ value, label }) => ({ value, label: safe(label) }));
  const chosen = await prompts.multiselect({
    message,
    options,
    initialValues: choices.filter(({ isOff }) => !isOff).map(({ value }) => value),
    output: process.stderr,
  });
  return Array.isArray(chosen) ? chosen : [];
}
