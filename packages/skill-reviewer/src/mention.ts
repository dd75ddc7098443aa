import { posix } from "node:path";
import type { Markdown, Passage } from "@skills-coach/skill-files";
import { ownerOf } from "./path-owner.js";
import type { Observation, ReviewInput } from "./rule.js";

/** A place where Markdown names a file. */
export interface Mention extends Passage {
  form: "link" | "path" | "argument";
}

interface Setting {
  input: ReviewInput;
  file: string;
  markdown: Markdown;
  /** The missing path, from the skill's folder, and the file that it narrowly misses. */
  target: string;
  meant: string | undefined;
  /** It was written from the skill's folder, as in `{baseDir}/notes.md`. */
  isAnchored: boolean;
}

const illustrates =
  /\be\.g\.|\b(for|as an?) example\b|\bexamples?\W{0,3}[:(]|\bexample\W{0,3}$|\bfor instance|\bsuch as|\blike\b|\b(good|bad)\W{0,2}:|[✓✗✅❌]|例如|比如|示例/i;

/** Wording that marks a file as an example, or as one that is made later. */
const notYet =
  /\b(exists?|emits?)\b|\be\.g\.|\bexamples?\b|such as|\b(sav|creat|generat|writ|stor|produc|cop|renam|remov|replac)(e|es|ed|ing|ten|y|ied)\b|\boutput|\b(optional|planned|future|legacy|formerly|tbd)\b/i;
const mayBeAbsent =
  /\b(optional|planned|future|tbd|todo|pending|coming soon|if (it |they )?(exists?|present|available))\b/i;

const savesTo = /\b(save|write)\b[^.]{0,40} (to|as|in|into):? $/i;
const promised = /\b(planned|future|tbd|todo|pending|coming soon)\b/i;

/** The agent is sent to the file. */
const directs =
  /(\b(see|read|refer to|consult|load|follow|open|run|execute|use)(\W{1,4}(the|file|script|template|guide|reference|from|in|at)){0,3}|参考|参见|详见|阅读|运行)[\s:：*`]{0,6}$/i;
/** The text says that the file is absent, or not to be used. */
const denies =
  /\b(?:no|not|never|don't|doesn't)\b\W{0,4}(?:(?:ship|include|bundle|have|provide|contain|use|run|call|longer|an?|the|any)\w{0,2}\W{1,4}){0,3}$/i;
/** The path is the label of a link, whose target is what counts. */
const labelsLink = /^[`*]{0,3}\]\(/;
/** The path heads an item of a list or a row of a table. */
const listed = /^\s*([-*+|]|\d+\.)[\s*`]{1,6}$/;

/** Scripts make such files as they run, and users bring them. */
const runtimeData = /\.(log|jsonl|db|sqlite3?|lock|pid|env|tmp)$|\/\.[^/]+$/i;
const data = /\.(json|ya?ml|toml|csv|txt)$/i;
const picture = /\.(png|jpe?g|gif|svg|webp|mp4)$/i;
/** Written for people, or as a specimen of what the skill produces. */
const forPeople = /(^|\/)(readme|contributing)[^/]*$|(^|[/_-])(sample|example|expected|template)s?[/_.-]/i;

/** The folders in which skills keep their own files, by custom. */
export const resourcePath = /^(scripts?|references?|resources?|assets|templates?)(\/|$)/i;

const introducesExamples =
  /(\be\.g\.|\bfor (example|instance)|\bsuch as|\bexamples?|例如|比如|示例)\W{0,2}[:：]\W{0,2}$/i;

function lineAboveList(text: string, at: number): string {
  const lines = text.slice(Math.max(0, at - 1000), at).split("\n");
  return lines.findLast((line) => !/^\s*([-*+]\s|\d+\.\s|$)/.test(line))?.trim() ?? "";
}

const doubtful = { rule: "stale-reference" } as const;

/**
 * How much it matters that a mention names no file; undefined if the skill does not claim to have one.
 * A heading can lower the severity and nothing more, so that adding one changes no score.
 */
export function weighMention(
  mention: Mention,
  setting: Setting,
): Pick<Observation, "rule" | "severity"> | undefined {
  const { input, file, markdown, target, meant, isAnchored } = setting;
  const { form, lead, context, text, start } = mention;
  const isMisspelled =
    meant !== undefined && posix.dirname(meant).toLowerCase() === posix.dirname(target).toLowerCase();
  const sure = { rule: form === "link" ? "broken-link" : "missing-file" } as const;
  const owner = ownerOf(input, {
    file,
    at: start,
    path: target,
    form: form === "link" ? form : "text",
    isAnchored,
  });
  if (owner !== "skill" && owner !== "unknown") return undefined;
  const unsure = { ...sure, severity: "warning" } as const;
  if (isMisspelled && owner === "skill" && !illustrates.test(lead)) return sure;
  if (form === "link") {
    const beforeLabel = lead.slice(0, Math.max(0, lead.lastIndexOf("[")));
    const isShown = illustrates.test(beforeLabel) || savesTo.test(beforeLabel);
    if (picture.test(target) || forPeople.test(file) || isShown) return doubtful;
    return meant || owner === "skill" ? sure : unsure;
  }
  if (form === "argument") return meant && owner === "skill" ? sure : undefined;
  if (denies.test(lead) || labelsLink.test(markdown.text.slice(mention.end, mention.end + 5)))
    return undefined;

  const around = context.replace(text, "");
  const isResource = resourcePath.test(target);
  if (listed.test(lead) && introducesExamples.test(lineAboveList(markdown.text, start))) return undefined;
  if (illustrates.test(lead) || runtimeData.test(target) || (data.test(target) && !isResource && !meant))
    return undefined;
  const isGuideOrScript = /^(scripts?|references?|resources?)\//.test(target);
  if (listed.test(lead) && isGuideOrScript && promised.test(around)) return doubtful;
  const isDirected = directs.test(lead) && !mayBeAbsent.test(around);
  // What follows a listed script or guide says what it does, not what is done to it.
  const isListed =
    listed.test(lead) && !mayBeAbsent.test(around) && (isGuideOrScript || !notYet.test(around));
  if (!isDirected && !isListed) {
    if (notYet.test(around)) return undefined;
    if (!meant && !(file === input.skill.entry && isGuideOrScript && !mayBeAbsent.test(around)))
      return doubtful;
  }
  // Further documents often describe another project, such as the skill that this one makes.
  if (!meant && (forPeople.test(file) || (file !== input.skill.entry && !isDirected))) return doubtful;
  const isInPassing = !isDirected && !isListed && !meant && /^scripts?\//.test(target);
  if (owner === "unknown" || isInPassing) return unsure;
  return !meant && !isDirected && notYet.test(markdown.headingAt(start)) ? unsure : sure;
}
