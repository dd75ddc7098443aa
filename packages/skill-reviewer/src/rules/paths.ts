import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import type { Skill } from "@skills-coach/core";
import {
  exists,
  lineFinder,
  looksLikePath,
  type Markdown,
  markdownFiles,
  resolveReference,
} from "@skills-coach/skill-files";
import { isOtherWord, namesake, nearMiss } from "../evident-path.js";
import { type Mention, resourcePath, weighMention } from "../mention.js";
import { isStandIn } from "../path-owner.js";
import { mostPerFile, type ReviewInput, type Rule, type RuleFinding, replace } from "../rule.js";

function mentionsIn({ capabilities }: ReviewInput, file: string, markdown: Markdown): Mention[] {
  const inputs = capabilities.commands
    .filter((command) => command.file === file)
    .flatMap((command) =>
      command.arguments.filter((_, index) => !/out|^-o$/.test(command.arguments[index - 1]?.text ?? "")),
    )
    .filter((word) => looksLikePath(word.text) && markdown.text.slice(word.start, word.end) === word.text);
  return [
    ...markdown.links
      .filter(
        ({ text }) =>
          /^[^/#:][^#:]*\.\w+(#|$)/.test(text) &&
          !/^www\.|^[\w.-]+\.(com|org|net|io|dev|ai)(\/|$)/.test(text),
      )
      .map((link): Mention => {
        const target = link.text.replace(/#.*/, "");
        return { ...link, text: percentDecode(target), end: link.start + target.length, form: "link" };
      }),
    ...markdown.paths.map((span): Mention => ({ ...span, form: "path" })),
    ...inputs.map((word): Mention => ({ ...word, context: "", lead: "", form: "argument" })),
  ];
}

function isSkillFolder(skill: Skill, path: string): boolean {
  const top = path.split("/")[0] ?? "";
  return resourcePath.test(top) || exists(skill, top);
}

/** Where a mention points, if that is a place in the skill where nothing is. */
function missingTarget({ skill }: ReviewInput, file: string, mention: Mention) {
  const { prefix, rest, path } = resolveReference(skill, file, mention.text);
  if (path || isStandIn(rest)) return undefined;
  // A link that climbs is relative, even if it comes down again in a folder of the skill's name.
  if (prefix.startsWith("../")) return undefined;
  const anchored = prefix.length > 2;
  const isLink = mention.form === "link" && !anchored;
  if (!anchored && !isLink && !isSkillFolder(skill, rest)) return undefined;
  const target = posix.join(isLink ? posix.dirname(file) : ".", rest);
  if (/^(\.\.|\/)/.test(target) || rest.startsWith("~")) return undefined;
  return { prefix, rest, target, isLink };
}

function faultsIn(input: ReviewInput, file: string, markdown: Markdown, mentions: Mention[]) {
  const { skill } = input;
  const faults = [];
  for (const mention of mentions) {
    const missing = missingTarget(input, file, mention);
    if (!missing) continue;
    const { prefix, rest, target, isLink } = missing;
    const near = nearMiss(skill, target) ?? nearMiss(skill, rest);
    const other = namesake(skill, target);
    // A bare `skill-name/` may as well be a folder that the skill makes in the user's project.
    const isAnchored = prefix.length > 2;
    if (/^[\w-]+\/$/.test(prefix) && !near && !isSkillFolder(skill, rest)) continue;
    const verdict = weighMention(mention, {
      input,
      file,
      markdown,
      target,
      meant: near,
      isAnchored,
    });
    if (!verdict) continue;
    const meant = near ?? other;
    const written =
      meant && (isLink ? posix.relative(posix.dirname(file), meant).replaceAll(" ", "%20") : meant);
    const fault = {
      ...mention,
      ...verdict,
      right: written && prefix + written,
      isNearMiss: near !== undefined && (isLink || !isOtherWord(target, near)),
    };
    if (faults.push(fault) >= mostPerFile) break;
  }
  return faults;
}

export const paths: Rule = {
  topic: "paths",
  title: "Every link and path leads to a file",
  find(input) {
    let looked = false;
    const findings: RuleFinding[] = [];
    for (const [file, markdown] of markdownFiles(input.skill)) {
      const mentions = mentionsIn(input, file, markdown);
      looked ||= mentions.length > 0;
      const lineOf = lineFinder(markdown.text);
      for (const [path, uses] of Map.groupBy(faultsIn(input, file, markdown, mentions), ({ text }) => text)) {
        const sure = uses.filter(({ rule }) => rule !== "stale-reference");
        const worst = sure.find(({ severity }) => !severity) ?? sure[0] ?? uses[0];
        if (!worst) continue;
        const runs = input.capabilities.commands.filter(
          (command) => command.file === file && command.arguments.some(({ text }) => text === path),
        );
        findings.push({
          rule: worst.rule,
          severity: worst.severity,
          subject: `path ${path}`,
          category: "file_not_found",
          message: `The skill has no file at ${path}.`,
          fix: worst.right
            ? `${worst.isNearMiss ? "Change it to" : "If it means the skill's file of that name, change it to"} ${worst.right}.`
            : "Add the file, or correct or remove the reference.",
          file,
          line: lineOf(worst.start),
          edits: uses.flatMap((use) => (use.right ? [replace(file, use, use.right)] : [])),
          mechanical: worst.isNearMiss && worst.rule !== "stale-reference" && !worst.severity,
          commands: runs.map(({ id }) => id),
        });
      }
    }
    return looked ? findings : null;
  },
};
