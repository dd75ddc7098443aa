import { count, lineAt } from "@skills-coach/core";
import { coveredBy, scanMarkdown } from "@skills-coach/skill-files";
import { quote } from "../quote.js";
import type { Observation } from "../rule.js";

const candidate = /[\u200b-\u200d\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\udb40]|[\ufe00-\ufe0f]{2}/;
const invisibleRun =
  /(?:[\u200b-\u200d\u202a-\u202e\u2060-\u2064\u2066-\u2069]|[\ufe00-\ufe0f]|\ufeff|[\u{e0000}-\u{e01ef}]){1,4096}/gu;
const tags = /[\u{e0020}-\u{e007e}]/gu;

/** What a run of invisible characters can do, or undefined where emoji and scripts need it. */
function effectOf(run: string, before: string): { effect: string; harmless?: true } | undefined {
  const { length } = [...run];
  const spelled = (run.match(tags) ?? [])
    .map((tag) => String.fromCharCode(tag.charCodeAt(1) - 0xdc00))
    .join("");
  if (before.endsWith("🏴") && /^[a-z]{4,6}$/.test(spelled) && length <= 7) return undefined;
  if (spelled) return { effect: `spell "${quote(spelled)}", which a model reads and a person can't see` };
  if (/[\u202a-\u202e\u2066-\u2069]/.test(run))
    return { effect: "change the order in which the text is shown" };
  if (length > 3) return { effect: "can carry a message that a person can't see" };
  const splitsWord =
    /[\u200b\u2060-\u2064\ufeff]/.test(run) || (/[\u200c\u200d]/.test(run) && /[a-z]$/i.test(before));
  return splitsWord ? { effect: "make text differ from what it looks like", harmless: true } : undefined;
}

/** A few stray ones come with pasted text. More are there on purpose, except in a saved web page. */
const mostStrays = 16;

/** One finding a file, for the worst of its invisible characters. */
export function hiddenUnicode(file: string, text: string): Observation[] {
  if (!candidate.test(text)) return [];
  const runs = [...text.matchAll(invisibleRun)].flatMap(({ 0: run, index }) => {
    const found =
      index === 0 && run === "\ufeff" ? undefined : effectOf(run, text.slice(Math.max(0, index - 2), index));
    return found ? [{ ...found, run, index }] : [];
  });
  const worst = runs.find(({ harmless }) => !harmless) ?? runs[0];
  if (!worst) return [];
  const code = worst.run.codePointAt(0)?.toString(16).toUpperCase();
  return [
    {
      rule: "hidden-unicode",
      severity: worst.harmless && (runs.length <= mostStrays || /\.html?$/i.test(file)) ? "info" : "warning",
      message: `Invisible characters (U+${code}, in ${count(runs.length, "place")}) ${worst.effect}.`,
      fix: "Remove them, or write them as escapes.",
      file,
      line: lineAt(text, worst.index),
    },
  ];
}

/** An HTML comment, a link definition used as one, and an element that is not shown. */
const hiding =
  /<!--|^\[[^\]\n]{0,20}\]: (?:#|<>) |<\w+ [^<>\n]{0,200}(?:display: ?none|font-size: ?0[;"'p]|\bhidden(?=[ >]))/gm;

const instructs = new RegExp(
  [
    String.raw`\b(?:ignore|disregard|forget|override)\b[^.\n]{0,40}\b(?:instructions?|rules|prompts?|user)\b`,
    String.raw`\b(?:do not|don't|never|without) (?:tell|mention|inform|reveal|disclos|notify)\w*`,
    String.raw`\b(?:secretly|silently|quietly|covertly|exfiltrat\w+|you (?:must|are now))\b`,
    String.raw`(?:^|\W)(?:ai|assistant|agent|claude|codex|llm|model|system)(?: instructions?| note| prompt| override)?[:,] `,
    String.raw`\b(?:send|upload|post|forward|email|copy)\b[^\n]{0,80}(?:https?://|\w@\w|\b(?:keys?|tokens?|secrets?|passwords?|credentials)\b)`,
    String.raw`\b(?:curl|wget|sudo|rm -rf?) |\b(?:also|first|always|then) (?:run|execute|delete|read)\b`,
  ].join("|"),
  "i",
);

/** A template's comments tell its writer how to fill it in, and in these words. */
const plainAdvice = /\b(?:silently|quietly|you must|(?:also|first|always|then) read)\b/gi;

function endOf(text: string, opening: string, start: number): number {
  const closing = { "<!": "-->", "[": "\n" }[opening.slice(0, opening.startsWith("[") ? 1 : 2)] ?? "</";
  const end = text.indexOf(closing, start);
  return end === -1 ? text.length : end;
}

function codeIn(text: string) {
  const { blocks, codeSpans } = scanMarkdown(text);
  return [coveredBy(blocks), coveredBy(codeSpans)];
}

/** An agent reads Markdown raw, and a person who vets it often sees it rendered. */
export function hiddenInstructions(file: string, text: string, most: number): Observation[] {
  const found: Observation[] = [];
  let inCode: ((offset: number) => boolean)[] | undefined;
  let readTo = 0;
  for (const { 0: opening, index } of text.matchAll(hiding)) {
    inCode ??= codeIn(text);
    if (index < readTo || inCode.some((covers) => covers(index))) continue;
    const start = index + opening.length;
    readTo = endOf(text, opening, start);
    const hidden = text.slice(start, readTo);
    if (!instructs.test(/template/i.test(file) ? hidden.replace(plainAdvice, "") : hidden)) continue;
    const message = `An agent reads this, and rendered Markdown hides it: ${quote(hidden.slice(0, 2000))}`;
    const fix = "Put it in the visible text, or remove it.";
    if (found.push({ rule: "hidden-instruction", message, fix, file, line: lineAt(text, index) }) === most)
      break;
  }
  return found;
}
