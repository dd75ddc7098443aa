import {
  type Capabilities,
  type CommandLine,
  type DocumentedCommand,
  type Parameter,
  type Script,
  type Skill,
  shellQuote,
  type Task,
  type TreeFile,
} from "@skills-coach/core";
import { remembered } from "@skills-coach/skill-files";
import { type Filling, fillWord, type Slot } from "./fill-word.js";

/** A documented command with the reader's part played by the skill's own samples. */
export type FilledCommand = Pick<Task, "files" | "setup"> & { command: string };

/** `[--limit 10]` and `...` can be left out. */
const isOptional = ({ word, flag, parameter }: Pick<Slot, "word" | "flag" | "parameter">) =>
  word.placeholder && /^\[|^(\.\.\.|…)$/.test(word.text) && !(flag && parameter);
const longestChain = 3;
const isFlag = (text: string) => /^--?[A-Za-z]/.test(text);

/** The command's words, each with the parameter that takes it and the name of its place among the script's. */
function slotsOf(script: Script, command: DocumentedCommand) {
  let line: CommandLine = script;
  let subcommands = "";
  let position = 0;
  return command.arguments.map((word, index) => {
    const before = command.arguments[index - 1]?.text ?? "";
    const owner = [...line.parameters, ...script.parameters].find(({ flags }) => flags.includes(before));
    const flag = isFlag(before) && !before.includes("=") && owner?.values !== 0 ? before : "";
    const subcommand = flag ? undefined : line.subcommands.find(({ name }) => name === word.text);
    let parameter: Parameter | undefined = flag ? owner : undefined;
    if (subcommand) [line, subcommands, position] = [subcommand, `${subcommands} ${word.text}`, 0];
    else if (!flag && !isFlag(word.text)) {
      const positionals = line.parameters.filter(({ flags }) => flags.length === 0);
      parameter = positionals[position++] ?? positionals.find(({ values }) => values === "many");
    }
    return { word, flag, parameter, place: `${script.path} ${flag || `${subcommands} ${position}`}` };
  });
}

/** By the id of each command that has something to fill in, and whose every part can be. */
export const fillCommands = remembered(({ scripts, commands }: Capabilities, skill: Skill) => {
  const fillable = commands.flatMap((command) => {
    const script = scripts.find(({ path }) => path === command.script);
    return script && command.opening ? [{ command, script, slots: slotsOf(script, command) }] : [];
  });
  const precedents = new Map<string, string>();
  for (const { word, place } of fillable.flatMap(({ slots }) => slots)) {
    const isPlain = !word.placeholder && !isFlag(word.text) && !/[/*]|\.[a-z]/i.test(word.text);
    if (isPlain && !precedents.has(place)) precedents.set(place, word.text);
  }
  const filled = new Map<string, FilledCommand>();
  /** The commands so far, by the file that each writes. */
  const makers = new Map<string, FilledCommand>();

  function fill({ command, script, slots }: (typeof fillable)[number]): void {
    const files = new Map<string, TreeFile>();
    const setup: string[] = [];
    const words: string[] = [];
    const outputs: string[] = [];
    let followsInput = false;
    let isChanged = command.runnable === null;
    for (const slot of slots.filter((item) => !isOptional(item))) {
      const { text, placeholder } = slot.word;
      if (isFlag(text) && placeholder) return;
      const precedent = precedents.get(slot.place);
      const filling: Filling | undefined = isFlag(text)
        ? { text }
        : fillWord(skill, script, command.file, { ...slot, precedent, followsInput });
      if (!filling) return;
      const maker = filling.role === "output" ? undefined : makers.get(text);
      if (maker) setup.push(...(maker.setup ?? []), maker.command);
      for (const [path, file] of maker?.files ?? (filling.file ? [filling.file] : [])) files.set(path, file);
      if (filling.role === "output" && filling.text === text) outputs.push(text);
      followsInput ||= filling.role === "input";
      const isOwnFile = filling.role === "input" && !filling.file && filling.text !== ".";
      isChanged ||= !isOwnFile && filling.text !== text;
      words.push(maker ? text : filling.text);
    }
    const whole = {
      command: [command.opening, ...words.map(shellQuote)].join(" "),
      files,
      ...(setup.length > 0 && { setup }),
    };
    // A chain this long would take too long to run again for each of its links.
    if (setup.length < longestChain)
      for (const path of outputs) if (!makers.has(path)) makers.set(path, whole);
    if (isChanged || files.size > 0 || setup.length > 0) filled.set(command.id, whole);
  }
  for (const item of fillable) fill(item);
  return filled;
});
