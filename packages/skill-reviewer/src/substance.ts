import { posix } from "node:path";
import { type CheckFinding, escapeRegExp, type Skill } from "@skills-coach/core";
import { decode, levelOf, type Markdown, markdownFiles, scanMarkdown } from "@skills-coach/skill-files";
import { isWordList, wordingOf } from "./vocabulary.js";

/** Enough for a few real sentences, so that nearly every skill is past it and more text earns nothing. */
export const enoughTerms = 12;

/** The lines that are not frontmatter, code or a heading, by their number less one. The others are blank. */
export function proseLines({ text, blocks, bodyStart }: Markdown): string[] {
  const blank = (part: string) => part.replace(/[^\n]+/g, "");
  let prose = blank(text.slice(0, bodyStart));
  let done = bodyStart;
  for (const { start, end } of blocks) {
    prose += text.slice(done, start) + blank(text.slice(start, end));
    done = end;
  }
  return (prose + text.slice(done))
    .split("\n")
    .map((line) => (/^\s*(#{1,6}(\s|$)|```|~~~)/.test(line) ? "" : line.trim()));
}

export function mentions(text: string, path: string): boolean {
  const name = posix.basename(path);
  return text.includes(name) && new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`).test(text);
}

const installsSkill =
  /\b(?:skills add|clawhub install|plugin install|add-skill|skills install|git clone)\b.*/gi;
const pointsAway = /\b(?:full|complete|upstream|original|actual) (?:skill|bundle|workflow|instructions)\b/i;
const longestStub = 2000;

/** A short page, alone in its folder, that sends the reader elsewhere for the skill of its own name. */
export function isStub(skill: Skill): boolean {
  const { body, name } = skill;
  if (body.length > longestStub || markdownFiles(skill).size > 1) return false;
  if ([...skill.files.keys()].some((path) => /^scripts?\//.test(path))) return false;
  if (body.match(installsSkill)?.some((command) => !command.startsWith("git") && command.includes(name)))
    return true;
  return body
    .split("\n\n")
    .some((part) => pointsAway.test(part) && /\binstall|\bfetch|\bdownload|https:/i.test(part));
}

/** A numbered step, code, a link, a figure or a row of a table. */
const concrete = /^\d+[.)] |`[^`]+`|\]\(|\d\d|^\|/;

/**
 * How many terms the instructions add to the description, up to `enoughTerms`. A line counts when its paragraph
 * speaks of the skill's subject or is concrete, and when it is neither a list of keywords nor mostly generic.
 * The files that SKILL.md names count too. A line that is broken or unsafe does not, or a defect could earn points.
 */
export function substanceOf(skill: Skill, findings: readonly CheckFinding[]): number {
  if (isStub(skill)) return 0;
  const faults = findings.filter(
    ({ group, severity }) => /links|commands|safety/.test(group) && severity !== "info",
  );
  const subject = new Set(wordingOf(`${skill.name} ${skill.description}`).terms);
  const terms = new Set<string>();
  const add = (found: string[]) => {
    for (const term of found) if (!subject.has(term)) terms.add(term);
  };

  function readMarkdown(path: string, whole: Markdown): void {
    const faulty = new Set(faults.filter(({ file }) => file === path).map(({ line }) => line - 1));
    const sound = () => whole.text.split("\n").map((line, index) => (faulty.has(index) ? "-" : line));
    const markdown = faulty.size === 0 ? whole : scanMarkdown(sound().join("\n"));
    for (const paragraph of proseLines(markdown).join("\n").split(/\n\n+/)) {
      if (terms.size >= enoughTerms) return;
      const lines = paragraph.split("\n").map((text) => ({ text, ...wordingOf(text) }));
      const telling = lines.filter(
        (line) => !isWordList(line.text, line) && line.terms.length * 4 >= line.content,
      );
      if (telling.some((line) => concrete.test(line.text) || line.terms.some((term) => subject.has(term)))) {
        for (const line of telling) add(line.terms);
      }
    }
    for (const { text } of markdown.blocks) readCode(text);
  }

  function readCode(code: string): void {
    for (const line of code.split("\n", 200)) {
      if (terms.size >= enoughTerms) return;
      const wording = wordingOf(line);
      if (!/^\s*(#|\/\/)/.test(line) && !isWordList(line, wording)) add(wording.terms);
    }
  }

  const documents = markdownFiles(skill);
  for (const [path, markdown] of documents) {
    if (terms.size < enoughTerms && (path === skill.entry || mentions(skill.body, path)))
      readMarkdown(path, markdown);
  }
  for (const [path, file] of skill.files) {
    const isScript = levelOf(path) === "code" && /\.(py|sh|bash|[cm]?[jt]s|rb|ps1)$/i.test(path);
    if (terms.size < enoughTerms && isScript && mentions(skill.body, path)) readCode(decode(file.content));
  }
  return Math.min(terms.size, enoughTerms);
}
