import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { groupBy, lineAt, type Skill } from "@skills-coach/core";
import {
  exists,
  type Markdown,
  markdownFiles,
  type Passage,
  resolveReference,
} from "@skills-coach/skill-files";
import { evidentPath } from "../evident-path.js";
import { type ReviewInput, type Rule, type RuleFinding, replace } from "../rule.js";

interface Mention extends Passage {
  form: "link" | "path" | "argument";
}

const resourceFolder = /^(scripts?|references?|assets|templates?)$/i;
const standIn =
  /[*<>{}[\]$]|\.\.\.|xxx|yyyy|path\/to|(^|\/)(file(name)?|foo|bar|name|example|your\w*|my\w*)[._-]/i;

/** Wording that marks a path as an illustration, something made later, or a part of another skill. */
const notOurs =
  /\be\.g\.|\bexamples?\b|such as|\b(sav|creat|generat|writ|stor|produc|cop|renam|remov|replac)(e|es|ed|ing|ten|y|ied)\b|\boutput|\b(optional|planned|future|legacy|formerly)\b|\b(your|user's|project's)\b|['`*]s? skill\b/i;

function mentionsIn({ capabilities }: ReviewInput, file: string, markdown: Markdown): Mention[] {
  const inputs = capabilities.commands
    .filter((command) => command.file === file)
    .flatMap((command) =>
      command.arguments.filter((_, index) => !/out|^-o$/.test(command.arguments[index - 1]?.text ?? "")),
    )
    .filter((word) => markdown.text.slice(word.start, word.end) === word.text);
  const isPath = ({ text }: { text: string }) => /^[^\s:]+\/[^\s:]+\.[a-z]\w{0,8}$/i.test(text);
  return [
    ...markdown.links
      .filter(({ text }) => /^[^/#:]+(\/[^#:]*)?\.\w+(#.*)?$/.test(text) && !/^www\./.test(text))
      .map((link): Mention => {
        const target = link.text.replace(/#.*/, "");
        return { ...link, text: percentDecode(target), end: link.start + target.length, form: "link" };
      }),
    ...[...markdown.codeSpans, ...markdown.barePaths]
      .filter(isPath)
      .map((span): Mention => ({ ...span, form: "path" })),
    ...inputs
      .filter(isPath)
      .map((word): Mention => ({ ...word, heading: "", context: "", form: "argument" })),
  ];
}

function isSkillFolder(skill: Skill, path: string): boolean {
  const top = path.split("/")[0] ?? "";
  return resourceFolder.test(top) || exists(skill, top);
}

/** The right form of a wrong path: null if there is none, and undefined if the path is not at fault. */
function correction(input: ReviewInput, file: string, mention: Mention): string | null | undefined {
  const { skill, existsAbove } = input;
  const { prefix, rest, path } = resolveReference(skill, file, mention.text);
  const anchored = prefix.length > 2;
  const isLink = mention.form === "link" && !anchored;
  const target = posix.join(isLink ? posix.dirname(file) : ".", rest);
  if (path || standIn.test(rest) || /^(\.\.|\/|~)/.test(target)) return undefined;
  if (!anchored && ((!isLink && !isSkillFolder(skill, rest)) || existsAbove?.(target))) return undefined;

  const right = evidentPath(skill, target) ?? evidentPath(skill, rest);
  const written = right && (isLink ? posix.relative(posix.dirname(file), right) : right);
  const respelled =
    right !== undefined && posix.dirname(right).toLowerCase() === posix.dirname(target).toLowerCase();
  const doubtful = !isLink && notOurs.test(`${mention.heading} ${mention.context.replace(mention.text, "")}`);
  if (written && (respelled || !doubtful))
    return prefix + (isLink ? written.replaceAll(" ", "%20") : written);
  return doubtful || mention.form === "argument" ? undefined : null;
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
      const wrong = mentions.flatMap((mention) => {
        const right = correction(input, file, mention);
        return right === undefined ? [] : [{ ...mention, right }];
      });
      for (const [path, uses] of groupBy(wrong, ({ text }) => text)) {
        const right = uses.find((use) => use.right)?.right;
        const runs = input.capabilities.commands.filter(
          (command) => command.file === file && command.arguments.some(({ text }) => text === path),
        );
        findings.push({
          rule: uses.some(({ form }) => form === "link") ? "broken-link" : "missing-file",
          subject: `path ${path}`,
          category: "file_not_found",
          message: `The skill has no file at ${path}.`,
          fix: right ? `Change it to ${right}.` : "Add the file, or correct or remove the reference.",
          file,
          line: lineAt(markdown.text, Math.min(...uses.map(({ start }) => start))),
          edits: uses.flatMap((use) => (use.right ? [replace(file, use, use.right)] : [])),
          commands: runs.map(({ id }) => id),
        });
      }
    }
    return looked ? findings : null;
  },
};
