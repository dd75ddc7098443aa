import { posix } from "node:path";
import {
  type Capabilities,
  type CommandLine,
  clip,
  oneLine,
  type Parameter,
  type Script,
  type Skill,
  unique,
} from "@skills-coach/core";
import { textOf } from "@skills-coach/skill-files";

/** The detector numbers an argument when the script gives it no name. */
const isUnnamed = ({ name }: Parameter) => /^argument \d+$/.test(name);

function showParameter(parameter: Parameter): string {
  const { name, flags, values, choices, required } = parameter;
  const label = isUnnamed(parameter) ? "value" : name.replace(/^-+/, "");
  const value = `<${choices?.join("|") ?? label}>${values === "many" ? "..." : ""}`;
  const parts = [...(flags.length > 0 ? [name] : []), ...(values === 0 ? [] : [value])];
  return required === true ? parts.join(" ") : `[${parts.join(" ")}]`;
}

function usage({ parameters, subcommands }: CommandLine): string {
  const nested = subcommands.map((sub) => `(${sub.name} ${usage(sub)})`);
  return [...parameters.map(showParameter), ...nested].join(" ");
}

/** The arguments as the script's own usage message names them. */
function statedUsage(skill: Skill, { path }: Script): string | undefined {
  const line = /usage:\s*(.+)/i.exec(textOf(skill.files, path))?.[1] ?? "";
  const afterName = /(?:\.(?:py|[cm]?[jt]s|sh)|\$0|\$\{0\}|argv\[[01]\]\}|%s)\s+([^"'`\\]+)/.exec(line);
  return afterName?.[1]?.trim();
}

/**
 * One line for each script that is meant to be run. A module may have a shebang or a main guard too, but it takes
 * no arguments and the skill documents no command for it.
 */
export function showPrograms(skill: Skill, { scripts, commands }: Capabilities): string[] {
  return scripts.flatMap((script) => {
    const documented = commands.filter((command) => command.script === script.path);
    const takesArguments = script.parameters.length + script.subcommands.length > 0;
    const isRun = documented.length > 0 || (script.role === "program" && takesArguments);
    if (!isRun || script.role === "test" || posix.basename(script.path) === "__init__.py") return [];
    const stated = script.parameters.some(isUnnamed) ? statedUsage(skill, script) : undefined;
    const sound = documented.filter(({ problems }) => problems.length === 0);
    const examples = unique(sound.map(({ text }) => `, as in: ${clip(oneLine(text), 200)}`));
    return `${script.path} ${stated ?? usage(script)}`.trim() + (examples[0] ?? "");
  });
}
