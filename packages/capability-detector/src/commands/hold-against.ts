import type { CommandLine, CommandProblem, Parameter, Script, Word } from "@skills-coach/core";
import { evidentFlag, evidentSpelling } from "@skills-coach/skill-files";

const looksLikeFlag = (word: Word | undefined) =>
  /^--?[A-Za-z]/.test(word?.text ?? "") && !/^[^=]*\s/.test(word?.text ?? "");

/** `[options]`, `...` or `$ARGS` may stand for any number of words. */
const isOpenEnded = ({ text, placeholder }: Word) =>
  placeholder && /^\[|\.\.\.|…|^\$|^[<{].*(args|options|flags)/i.test(text);

function findFlag(script: Script, parameters: Parameter[], flag: string): Parameter | undefined {
  const having = (fits: (known: string) => boolean) => parameters.filter(({ flags }) => flags.some(fits));
  const exact = having((known) => known === flag)[0];
  if (exact || !flag.startsWith("--")) return exact ?? having((known) => known === flag.slice(0, 2))[0];
  const [abbreviated, another] = script.abbreviations ? having((known) => known.startsWith(flag)) : [];
  return another ? undefined : abbreviated;
}

function valuesTaken({ values }: Parameter, following: Word[]): number {
  const nextFlag = following.findIndex((word) => looksLikeFlag(word) || word.text === "--");
  const available = nextFlag === -1 ? following.length : nextFlag;
  return values === "many" ? available : Math.min(available, typeof values === "number" ? values : 1);
}

/** Reads a documented command's arguments as the script would, and reports only what the code rules out. */
export function holdAgainst(
  script: Script,
  args: Word[],
  scriptEnd: number,
): { problems: CommandProblem[]; isPattern: boolean } {
  if (script.parser === "none") {
    const ignored = args.some((word) => !isOpenEnded(word) && !/^(-h|--help)$/.test(word.text));
    return { problems: ignored ? [{ kind: "ignored_arguments" }] : [], isPattern: false };
  }
  const problems: CommandProblem[] = [];
  const path: CommandLine[] = [script];
  const given = new Set<Parameter>();
  let line: CommandLine = script;
  let positionals = 0;
  let isPattern = false;
  let swallowed: Word | undefined;
  let certain = !args.some(isOpenEnded);

  function checkValue(parameter: Parameter | undefined, word: Word): void {
    const { choices, type = "" } = parameter ?? {};
    if (word.placeholder || choices?.includes(word.text)) return;
    const suggestion = choices && evidentSpelling(word.text, choices);
    // A capital word where a number or a choice belongs is a stand-in, as in `--top N`.
    if (!suggestion && (choices || /^(int|float)$/.test(type)) && /^[A-Z_]+$/.test(word.text))
      isPattern = true;
    else if (choices && /^(str)?$/.test(type)) problems.push({ kind: "invalid_choice", word, suggestion });
  }

  /** Returns how many of the following words the flag takes. */
  function readFlag(word: Word, following: Word[]): number {
    const flag = word.text.split("=")[0] ?? "";
    // Commander lets a subcommand use the flags of the commands above it.
    const inScope =
      script.parser === "commander" || !script.complete
        ? path.flatMap((level) => level.parameters)
        : line.parameters;
    let parameter = findFlag(script, inScope, flag);
    if (/^(-h|--help|--version)$/.test(flag) && !parameter?.values) certain = false;
    else if (!parameter && /^[\w-]+$/.test(flag)) {
      const hasValue = flag !== word.text || (following[0] !== undefined && !looksLikeFlag(following[0]));
      const fitting = inScope.filter(({ flags, values }) => {
        const used = args.some(({ text }) => flags.includes(text.split("=")[0] ?? ""));
        return !used && (hasValue || values !== 1);
      });
      const suggestion = evidentFlag(
        flag,
        fitting.flatMap(({ flags }) => flags),
      );
      // A script that reads its arguments by hand may take more than was seen, so only a near miss counts.
      const nearMiss = suggestion && /argv|shell/.test(script.parser) && evidentSpelling(flag, [suggestion]);
      // A flag for one value is no stand-in for one that is given a list.
      const dropsPlural = flag === `${suggestion}s` && following[0]?.text.includes(",");
      if (script.complete || nearMiss) {
        problems.push({
          kind: "unknown_flag",
          word: { ...word, text: flag, end: word.start + flag.length },
          suggestion: dropsPlural ? undefined : suggestion,
        });
      }
      parameter = suggestion ? findFlag(script, inScope, suggestion) : undefined;
    }
    if (!parameter || parameter.values === "unknown") certain = false;
    if (!parameter)
      return following[0] && !looksLikeFlag(following[0]) && line.subcommands.length === 0 ? 1 : 0;
    given.add(parameter);
    const attached =
      flag !== word.text || (!flag.startsWith("--") && flag.length > 2 && !parameter.flags.includes(flag));
    const taken = attached ? 0 : valuesTaken(parameter, following);
    if (parameter.values === "many" && taken > 1 && taken === following.length) swallowed = following.at(-1);
    for (const value of following.slice(0, taken)) checkValue(parameter, value);
    return taken;
  }

  for (let index = 0; index < args.length; index++) {
    const word = args[index];
    if (!word || word.text === "--") return { problems, isPattern };
    const expected = line.parameters.filter(({ flags }) => flags.length === 0);
    if (looksLikeFlag(word)) index += readFlag(word, args.slice(index + 1));
    else if (line.subcommands.length > 0 && script.complete && positionals >= expected.length) {
      const named = (name?: string) =>
        line.subcommands.find((sub) => [sub.name, ...sub.aliases].includes(name ?? ""));
      const suggestion = evidentSpelling(
        word.text,
        line.subcommands.map(({ name }) => name),
      );
      if (!named(word.text) && !word.placeholder && word.text !== "help" && problems.length === 0) {
        problems.push({ kind: "unknown_subcommand", word, suggestion });
      }
      const next = named(word.text) ?? named(suggestion);
      if (!next) return { problems, isPattern };
      for (const parameter of expected) given.add(parameter);
      line = next;
      path.push(next);
      positionals = 0;
    } else {
      const parameter = expected[positionals++];
      if (parameter) given.add(parameter);
      if (expected.every(({ values }) => values === 1)) checkValue(parameter, word);
    }
  }

  // Where only part of the interface is known, a flag may change what is required.
  const readsByHand = /argv|shell|getopts/.test(script.parser);
  if (certain && (script.complete || (readsByHand && !args.some(looksLikeFlag)))) {
    const needed = path.flatMap((level) => level.parameters).filter(({ required }) => required === true);
    const enough =
      positionals >=
      needed.filter((item) => item.flags.length === 0 && line.parameters.includes(item)).length;
    for (const parameter of needed.filter(
      (item) => !given.has(item) && !(enough && item.flags.length === 0),
    )) {
      // A flag of the main command has to come before the subcommand.
      const atEnd = line.parameters.includes(parameter);
      const insertAt = (atEnd && args.at(-1)?.end) || scriptEnd;
      if (swallowed && parameter.flags.length === 0)
        problems.push({ kind: "swallowed_argument", parameter, word: swallowed });
      else problems.push({ kind: "missing_argument", parameter, insertAt });
    }
  }
  return { problems, isPattern };
}
