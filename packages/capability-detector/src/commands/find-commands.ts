import { posix } from "node:path";
import {
  type DocumentedCommand,
  only,
  type Script,
  type Skill,
  shellQuote,
  unique,
} from "@skills-coach/core";
import {
  exists,
  isMadeExecutable,
  lineFinder,
  type Markdown,
  markdownFiles,
  type Passage,
  resolveReference,
} from "@skills-coach/skill-files";
import { holdAgainst } from "./hold-against.js";
import { type Invocation, readInvocation } from "./invocation.js";
import { type ShellWord, type SimpleCommand, splitShell } from "./split-shell.js";

const shellLanguage = /^(bash|sh|shell|zsh|console|terminal)$/;
const scriptExtension = /\.(py|sh|bash|[cm]?[jt]s)$/i;
const scriptSign = /\.(py|sh|bash|zsh|[cm]?[jt]sx?)\b|\bcd\s|\s-m\s/i;
const counterExample =
  /❌|✗|\b(wrong|bad|incorrect|don't|do not|never|instead of|deprecated|removed|no longer|will fail|fails)\b|错误|錯誤/i;
const goodExample = /✅|✓|\b(correct|right|good)\b|正确|正確/i;

const entersFolder =
  /\bcd ["']?([^\s"'`;&]{1,200})|\b[Rr]un [^.\n]{0,40}?\b(?:from|inside) (?:the )?`?([\w./-]{1,200})`? (?:dir|folder)/g;

const madeUp = /\b(e\.g\.|example|such as|like)\W{0,6}$/i;

/** No one documents a longer command, and holding it against a script would take time by the square. */
const mostWords = 200;

interface Source extends Passage {
  kind: "shell" | "block" | "inline";
}

interface Place {
  skill: Skill;
  scripts: Map<string, Script>;
  file: string;
  /** Where `cd` commands earlier in the file have led. Null is somewhere outside the skill. */
  visited: (string | null)[];
  /** The folders that any of the skill's pages sends the reader to. Its other pages take that for granted. */
  workingFolders: string[];
}

/** With no interpreter and no `./`, a script's name may as well be a label in a list or a diagram. */
function isShorthand({ launcher, script }: Invocation, { kind }: Source): boolean {
  return (
    launcher.length === 0 &&
    !/^(\.\/|[${])/.test(script.text) &&
    !(kind === "shell" && script.text.includes("/"))
  );
}

/** The script that a command means, and the folder that it runs in. Undefined if it is not this skill's. */
function findScript(
  place: Place,
  invocation: Invocation,
  source: Source,
): { script: Script | null; cwd: string } | undefined {
  const { skill, scripts, file, visited } = place;
  const written = invocation.isModule
    ? `${invocation.script.text.replaceAll(".", "/")}.py`
    : invocation.script.text;
  const { prefix, rest, path } = resolveReference(skill, file, written);
  if (path) return scripts.has(path) ? { script: scripts.get(path) ?? null, cwd: "." } : undefined;
  if (invocation.isModule || !scriptExtension.test(rest)) return undefined;
  for (const cwd of [...visited.slice(-20).reverse(), ...place.workingFolders]) {
    const script = cwd && scripts.get(posix.join(cwd, rest));
    if (script) return { script, cwd };
  }
  const anchored = prefix !== "" && prefix !== "./";
  const tail = rest.replace(/^(\.\.\.|…)\//, "");
  const namesake = only([...scripts.values()].filter((script) => `/${script.path}`.endsWith(`/${tail}`)));
  const folderIsImplied =
    source.kind === "inline" ||
    isShorthand(invocation, source) ||
    tail !== rest ||
    visited.includes(null) ||
    /director|folder/i.test(source.context);
  if (namesake && !anchored && folderIsImplied) return { script: namesake, cwd: "." };
  if (/[<[{$*]|\.\./.test(rest) || (!anchored && visited.at(-1) === null)) return undefined;
  const top = rest.split("/")[0] ?? "";
  const claimed =
    anchored || namesake || (rest.includes("/") && (/^scripts?$/i.test(top) || exists(skill, top)));
  return claimed ? { script: null, cwd: "." } : undefined;
}

/** The command as it runs in a copy of the skill, or null if a reader has to fill something in. */
function runnableForm(
  place: Place,
  command: SimpleCommand,
  invocation: Invocation,
  path: string,
  cwd: string,
): string | null {
  const localize = (word: ShellWord): string | null => {
    const { prefix, rest } = resolveReference(place.skill, place.file, word.text);
    if (prefix.length <= 2 || word.text.startsWith("-")) return word.placeholder ? null : word.raw;
    return /[<[{$]|\.\.\./.test(rest) ? null : shellQuote(posix.relative(cwd, rest) || ".");
  };
  const { upstream } = command;
  if (upstream && (upstream.upstream || !/^(echo|printf|cat)$/.test(upstream.words[0]?.text ?? "")))
    return null;
  const local = posix.relative(cwd, path);
  const target = shellQuote(invocation.launcher.length > 0 ? local : `./${local}`);
  // The reader is told to set the run bit, so it is not missing.
  const setsRunBit = invocation.launcher.length === 0 && isMadeExecutable(place.skill, path);
  const parts = [
    ...(cwd === "." ? [] : ["cd", shellQuote(cwd), "&&"]),
    ...(setsRunBit ? ["chmod", "+x", target, "&&"] : []),
    ...(upstream ? [...upstream.words.map(localize), "|"] : []),
    ...invocation.variables.map(localize),
    ...invocation.launcher,
    invocation.isModule ? invocation.script.raw : target,
    ...[...invocation.arguments, ...command.redirections].map(localize),
  ];
  return parts.includes(null) ? null : parts.join(" ").replaceAll("\r\n", "\n");
}

/** Whether the comment beside or above a command, or the line that leads into its block, says that it is wrong. */
function isShownAsWrong(source: Source, start: number, end: number): boolean {
  const above = source.text
    .slice(Math.max(0, start - source.start - 2000), start - source.start)
    .split("\n")
    .slice(0, -1);
  const comment = above.slice(above.findLastIndex((line) => !/^\s*#/.test(line)) + 1);
  const beside = /^[ \t]+#.{0,12}/.exec(source.text.slice(end - source.start, end - source.start + 80))?.[0];
  const remarks = [beside, comment[0], above.length === 0 ? source.context : ""].map((text = "") =>
    text.trim().slice(0, 40),
  );
  if (remarks.some((remark) => counterExample.test(remark))) return true;
  // A label, such as a heading, holds for the whole block.
  const label = source.kind !== "inline" && source.context.length <= 80 ? source.context : "";
  return (
    /❌|✗|\b(wrong|bad|incorrect)\b/i.test(label) &&
    ![label, ...remarks].some((text) => goodExample.test(text))
  );
}

function folderAfterCd(place: Pick<Place, "skill" | "file">, target: string): string | null {
  const { prefix, rest, path } = resolveReference(place.skill, place.file, `${target.replace(/\/$/, "")}/`);
  return prefix && rest === "" ? "." : path;
}

function commandsIn(place: Place, markdown: Markdown): DocumentedCommand[] {
  const sources: Source[] = [
    ...markdown.blocks
      .filter(({ language }) => shellLanguage.test(language) || /^(text)?$/.test(language))
      .map((block): Source => ({ ...block, kind: shellLanguage.test(block.language) ? "shell" : "block" })),
    ...markdown.codeSpans
      .filter(({ text }) => text.includes(" "))
      .map((span): Source => ({ ...span, kind: "inline" })),
  ];
  const found: DocumentedCommand[] = [];
  const lineOf = lineFinder(markdown.text);
  // Splitting shell is slow, and most of it names no script.
  const bareNames = [...place.scripts.keys()]
    .filter((path) => !posix.extname(path))
    .map((path) => posix.basename(path));
  const mayRunScript = ({ text }: Source) =>
    scriptSign.test(text) || bareNames.some((name) => text.includes(name));
  for (const source of sources.filter(mayRunScript).sort((a, b) => a.start - b.start)) {
    let isNextDoor = false;
    for (const command of splitShell(source.text, source.start)) {
      const invocation = readInvocation(command.words);
      if (!invocation || command.words.length > mostWords) continue;
      const { script: word, launcher, arguments: args } = invocation;
      if (word.text === "cd" && args[0]) {
        place.visited.push(folderAfterCd(place, args[0].text));
        isNextDoor = place.visited.at(-1) === null && /^\.\.\/\w/.test(args[0].text);
      }
      // In a neighbour's folder, a script of the same name is the neighbour's.
      if (isNextDoor) continue;
      // As in `open("a.py")`, where a block of shell holds a line of another language.
      if (/\w\($/.test(markdown.text.slice(Math.max(0, word.start - 2), word.start))) continue;
      const shorthand = isShorthand(invocation, source);
      if (shorthand && !/^--?\w/.test(args[0]?.text ?? "")) continue;
      const target = findScript(place, invocation, source);
      if (!target) continue;

      const { script, cwd } = target;
      const [start, end] = [command.words[0]?.start ?? 0, command.words.at(-1)?.end ?? 0];
      const isCounterExample = isShownAsWrong(source, start, end) || (!script && madeUp.test(source.lead));
      const held = script
        ? holdAgainst(script, args, word.end)
        : { problems: [{ kind: "missing_script" } as const], isPattern: false };
      // Prose names a command without meaning to spell all of it out.
      const mention = source.kind === "inline" || shorthand;
      const problems = held.problems.filter(({ kind }) => !(mention && kind === "missing_argument"));
      const path = script?.path ?? resolveReference(place.skill, place.file, word.text).rest;
      const isWhole = !shorthand && !isCounterExample && problems.length === held.problems.length;
      const opening =
        isWhole && cwd === "." && command.redirections.every(({ text }) => !text.includes("<"))
          ? runnableForm(place, { ...command, redirections: [] }, { ...invocation, arguments: [] }, path, cwd)
          : null;
      const plain = ({ raw: _, ...rest }: ShellWord) => rest;
      found.push({
        id: `${place.file === place.skill.entry ? "SKILL.md" : place.file}#${found.length + 1}`,
        file: place.file,
        line: lineOf(start),
        text: markdown.text.slice(start, end).replace(/\s*\\\s*\n\s*/g, " "),
        script: script?.path ?? null,
        scriptWord: plain(word),
        direct: launcher.length === 0 && !shorthand,
        arguments: args.map(plain),
        runnable: isWhole && !held.isPattern ? runnableForm(place, command, invocation, path, cwd) : null,
        ...(opening && { opening }),
        problems: isCounterExample ? [] : problems,
      });
    }
  }
  return found;
}

/** The commands in a skill's Markdown that run its own scripts, each held against the script's code. */
export function findCommands(skill: Skill, all: readonly Script[]): DocumentedCommand[] {
  const scripts = new Map(all.map((script) => [script.path, script]));
  const pages = [...markdownFiles(skill)];
  const workingFolders = unique(
    pages.flatMap(([file, { text }]) =>
      [...text.matchAll(entersFolder)].flatMap(
        ([, afterCd, inProse]) => folderAfterCd({ skill, file }, afterCd ?? inProse ?? "") ?? [],
      ),
    ),
  );
  return pages.flatMap(([file, markdown]) =>
    commandsIn({ skill, scripts, file, visited: [], workingFolders }, markdown),
  );
}
