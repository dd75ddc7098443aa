import { type CheckFinding, count, digits, lineAt, type Skill } from "@skills-coach/core";
import { frontmatterOf, markdownFiles, textOf, triggersByItself } from "@skills-coach/skill-files";
import { ownScripts } from "../own-scripts.js";
import { quote } from "../quote.js";
import type { Observation, ReviewInput } from "../rule.js";
import { enoughTerms, isStub, proseLines, substanceOf } from "../substance.js";
import { tokenCost } from "../tokens.js";
import { isWordList, wordingOf } from "../vocabulary.js";
import { placeOfKey } from "./fields.js";

/** What leads into the occasions for a skill. */
const occasion =
  /\b(?:when(?:ever)?|if|any ?time|before|after|during|trigger\w*|(?:use[ds]?|useful|ideal|invoke|activate|apply)\b[^.]{0,30}?\b(?:for|to|on|in|with))\b/i;

function* descriptionAdvice(skill: Skill): Generator<Observation> {
  const { when_to_use: whenToUse } = frontmatterOf(skill);
  const text = `${skill.description} ${typeof whenToUse === "string" ? whenToUse : ""}`;
  const wording = wordingOf(text);
  const distinct = new Set(wording.terms).size;
  const place = placeOfKey(skill, "description");
  if (isWordList(text, wording) || (wording.terms.length >= 8 && distinct * 4 <= wording.terms.length)) {
    const message =
      "The description is a run of keywords, from which an agent can't tell what the skill is for.";
    yield {
      rule: "keyword-stuffing",
      message,
      fix: "Say in sentences what it does and when to use it.",
      ...place,
    };
  }
  if (!triggersByItself(skill)) return;
  if (distinct < 2) {
    const message =
      "The description names hardly anything that sets this skill apart, so an agent can't match a request to it.";
    yield {
      rule: "description-vague",
      message,
      fix: "Name the things that it works on, in the words that users would use.",
      ...place,
    };
  }
  const cue = occasion.exec(text);
  const isEnglish =
    /^[^\u0370-\u1fff\u3000-\ud7af]*$/.test(text) && !/\b(?:para|pour|und|quando|cuando)\b/i.test(text);
  if (isEnglish && !whenToUse && !(cue && wordingOf(text.slice(cue.index)).terms.length > 0)) {
    const message =
      "The description does not say when to use the skill, and it is all that an agent chooses by.";
    yield {
      rule: "description-no-trigger",
      message,
      fix: "Add the requests or situations that call for it.",
      ...place,
    };
  }
}

function* lineAdvice(file: string, lines: string[]): Generator<Observation> {
  const unfinished = lines.findIndex((line) =>
    /^(?:[-*] )?\[?(?:TODO|TBD|FIXME)\b(?::|\]|$)|^[^`"]*(?:\[TODO:|[Ll]orem ipsum dolor)/.test(line),
  );
  if (unfinished !== -1) {
    const message = `An agent takes this for an instruction: ${quote(lines[unfinished] ?? "")}`;
    yield {
      rule: "placeholder-text",
      message,
      fix: "Write the missing part, or remove it.",
      file,
      line: unfinished + 1,
    };
  }
  const seen = new Map<string, number>();
  for (const [index, line] of lines.entries()) {
    if (line.length < 60 || !/^[a-z]/i.test(line)) continue;
    const times = (seen.get(line) ?? 0) + 1;
    seen.set(line, times);
    // A list of the things that a skill covers has commas, and is no fault.
    const isHeap = !/[,.] /.test(line) && isWordList(line, wordingOf(line));
    if (times < 5 && !isHeap && !/(\b\w[^.]{20,200}\. )\1\1/.test(line.slice(0, 2000))) continue;
    const message = `This ${isHeap ? "is a run of keywords" : "is said over and over"}, which costs tokens and tells an agent nothing: ${quote(line)}`;
    yield {
      rule: "keyword-stuffing",
      message,
      fix: "Remove it, or say it once as an instruction.",
      file,
      line: index + 1,
    };
    return;
  }
}

function* sizeAdvice(skill: Skill, earlier: CheckFinding[]): Generator<Observation> {
  const place = { file: skill.entry, line: 1 };
  const terms = substanceOf(skill, earlier);
  if (isStub(skill)) {
    const message = "The instructions only send the reader elsewhere for the skill.";
    yield { rule: "thin-instructions", message, fix: "Copy the skill here, or remove this page.", ...place };
  } else if (terms < enoughTerms) {
    yield {
      rule: "thin-instructions",
      message: `The instructions add ${count(terms, "term")} of the job to the description, where a few real sentences add ${enoughTerms}. Headings, keyword lists and generic advice don't count.`,
      fix: "Write down what an agent would not know: the steps, commands, names, limits and traps of this job.",
      ...place,
    };
  }
  const [lines, { loaded }] = [lineAt(skill.body, skill.body.length), tokenCost(skill)];
  if (lines > 500 || loaded > 5000) {
    const message = `The instructions have ${count(lines, "line")} and about ${digits(loaded)} tokens, all loaded on each use. The specification advises at most 500 and 5,000.`;
    yield {
      rule: "long-instructions",
      message,
      fix: "Move what is seldom needed into files under references/.",
      ...place,
    };
  }
}

const homeFolder =
  /(?<![\w./-])(?:\/Users|\/home|[A-Z]:\\+Users)[/\\]+(?!(?:user(?:name)?|you\w*|me|my\w*|name|x+|foo|example|test\w*|john\w*|jane\w*|alice|bob|dev|admin|shared|public|runner|node|ubuntu|claude|agent|app\w*|linuxbrew|site|vscode|someone)[/\\])[a-z][\w.-]{1,30}[/\\]\.?\w/i;

function* personalPaths(input: ReviewInput): Generator<Observation> {
  for (const file of [input.skill.entry, ...ownScripts(input).map(({ path }) => path)]) {
    const text = textOf(input.skill.files, file);
    const match = /Users|\/home\//.test(text) ? homeFolder.exec(text) : null;
    if (!match) continue;
    const message = `${match[0].replace(/\.?\w$/, "")} is one person's home folder, which other machines lack.`;
    yield {
      rule: "personal-path",
      message,
      fix: "Start the path at the skill's folder, or at ~.",
      file,
      line: lineAt(text, match.index),
    };
  }
}

/** Advice on the description and the instructions. */
export function writing(input: ReviewInput, earlier: CheckFinding[]): Observation[] {
  const { skill } = input;
  const markdown = markdownFiles(skill).get(skill.entry);
  return [
    ...(skill.description ? descriptionAdvice(skill) : []),
    ...sizeAdvice(skill, earlier),
    ...(markdown ? lineAdvice(skill.entry, proseLines(markdown)) : []),
    ...personalPaths(input),
  ];
}
