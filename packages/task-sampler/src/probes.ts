import { posix } from "node:path";
import {
  type BoundaryType,
  type Check,
  type DocumentedCommand,
  type Script,
  type Skill,
  shellQuote,
  type Task,
} from "@skills-coach/core";
import { decode, isUtf8Text, resolveReference, textTree } from "@skills-coach/skill-files";

/** A sound documented command, as the words to vary. */
interface Base {
  script: Script;
  words: string[];
  /** The position of the word that names an input file, and that file's text if the skill has it. */
  input?: { at: number; text?: string };
}

interface Probe {
  title: string;
  words: string[];
  files?: Record<string, string>;
  mustFail?: boolean;
}

const launchers = { python: "python3", shell: "bash", javascript: "node", typescript: undefined };

function withInput({ words, input }: Base, title: string, text: string | undefined): Probe | undefined {
  if (!input) return undefined;
  const name = `probe-input${posix.extname(words[input.at] ?? "")}`;
  return { title, words: words.with(input.at, name), files: text === undefined ? {} : { [name]: text } };
}

function withNumber({ script, words }: Base, title: string, value: string): Probe | undefined {
  const at = words.findIndex((word, index) => {
    const takesValue = script.parameters.some(({ flags }) => flags.includes(words[index - 1] ?? ""));
    return takesValue && /^\d+(\.\d+)?$/.test(word);
  });
  return at === -1 ? undefined : { title: `${title} for ${words[at - 1]}`, words: words.with(at, value) };
}

/** A file of lines stays valid when all but its first line are repeated. Other formats would not. */
function enlarged(base: Base): Probe | undefined {
  const { text, at = 0 } = base.input ?? {};
  if (!text || !/\.(csv|tsv|txt|log|jsonl|md)$/.test(base.words[at] ?? "")) return undefined;
  const rows = `${text.slice(text.indexOf("\n") + 1).trimEnd()}\n`;
  return withInput(
    base,
    "A large input file",
    `${text.trimEnd()}\n${rows.repeat(Math.floor(200_000 / rows.length))}`,
  );
}

function allSwitches({ script, words }: Base): Probe | undefined {
  const unused = script.parameters.filter(
    ({ flags, values }) =>
      values === 0 && !flags.some((flag) => words.includes(flag) || /help|version/.test(flag)),
  );
  if (unused.length === 0) return undefined;
  const added = unused.map(({ name }) => name);
  // A main command's flags go before its subcommand.
  return {
    title: "Every switch at once",
    words: script.subcommands.length > 0 ? [...added, ...words] : [...words, ...added],
  };
}

const probes: Record<BoundaryType, (base: Base) => Probe | undefined> = {
  input_minimal: (base) => withInput(base, "An empty input file", "") ?? { title: "No arguments", words: [] },
  input_maximal: enlarged,
  input_invalid: (base) =>
    withInput(base, "An input file of nonsense", '{"a": [1,\n<<>>;;\n') ??
    withNumber(base, "A word in place of a number", "many"),
  resource_limits: (base) => withNumber(base, "Zero", "0"),
  failure_modes(base) {
    const probe = withInput(base, "An input file that does not exist", undefined);
    // Only a file that the skill ships is known to be input rather than output.
    return probe && { ...probe, mustFail: base.input?.text !== undefined };
  },
  combinations: allSwitches,
};

function baseOf(skill: Skill, script: Script, command: DocumentedCommand): Base {
  const references = command.arguments.map(({ text }) => resolveReference(skill, command.file, text));
  const words = command.arguments.map(({ text }, index) => references[index]?.path ?? text);
  const isOutput = (index: number) => /out|^-o$|dest|report|save/.test(`${words[index - 1]} ${words[index]}`);
  const isData = (word: string, index: number) =>
    /^[^-].*\.(json|jsonl|csv|tsv|ya?ml|txt|log|md|xml)$/.test(word) && !isOutput(index);
  const shipped = words.findIndex((word, index) => isData(word, index) && skill.files.has(word));
  const at = shipped === -1 ? words.findIndex(isData) : shipped;
  const content = skill.files.get(words[at] ?? "")?.content;
  const text = content && isUtf8Text(content) ? decode(content) : undefined;
  return { script, words, input: at === -1 ? undefined : { at, text } };
}

/** Varies a sound documented command at each boundary that applies to it. A script may refuse, but not crash. */
export function probesOf(
  skill: Skill,
  script: Script,
  commands: readonly DocumentedCommand[],
  types: readonly BoundaryType[],
): Omit<Task, "id">[] {
  const launcher = launchers[script.language];
  const documented = commands.filter((command) => command.script === script.path);
  // Bash can't start a script with Windows line ends, so a probe of one would test nothing.
  const cannotStart = script.language === "shell" && skill.files.get(script.path)?.content.includes("\r\n");
  if (!launcher || cannotStart || documented.length === 0 || script.parser === "none") return [];
  const bases = documented
    .filter(
      ({ runnable, problems }) => runnable !== null && problems.length === 0 && !/^cd |[|<]/.test(runnable),
    )
    .map((command) => baseOf(skill, script, command))
    .sort((a, b) => Number(b.input?.text !== undefined) - Number(a.input?.text !== undefined));
  const asModule = documented.some(({ runnable, text }) => / -m /.test(runnable ?? text));
  const target = asModule ? ["-m", script.path.slice(0, -3).replaceAll("/", ".")] : [script.path];

  return types.flatMap((kind) => {
    const candidates = bases.length === 0 && kind === "input_minimal" ? [{ script, words: [] }] : bases;
    const probe = candidates.map(probes[kind]).find(Boolean);
    if (!probe) return [];
    const checks: Check[] = [{ type: "no_crash" }];
    if (probe.mustFail) checks.push({ type: "exit_code", value: "nonzero" });
    return {
      title: `${posix.basename(script.path)}: ${probe.title}`,
      kind,
      origin: "probe",
      prompt: `Run ${script.path} at a boundary. It may refuse with a message, but it must not crash or hang.`,
      files: textTree(probe.files ?? {}),
      checks,
      command: [launcher, ...target, ...probe.words].map(shellQuote).join(" "),
      script: script.path,
    };
  });
}
