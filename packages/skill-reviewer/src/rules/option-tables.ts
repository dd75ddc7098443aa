import { posix } from "node:path";
import { type CommandLine, lineAt, type Skill, unique } from "@skills-coach/core";
import { markdownFiles, textOf } from "@skills-coach/skill-files";
import type { Observation, ReviewInput } from "../rule.js";

const table = /(?:^[ \t]{0,3}\|.*\r?\n?){3,}/gm;
const flagInFirstCell = /^[ \t]{0,3}\|[ `*]{0,4}(?:-\w[`, /]{1,5})?(--[a-z][\w-]*)/gm;

const flagsOf = ({ parameters, subcommands }: CommandLine): string[] => [
  ...parameters.flatMap(({ flags }) => flags),
  ...subcommands.flatMap(flagsOf),
];

/** Whether SKILL.md shows a command with a flag that is not this script's. */
function runsOtherTool({ body }: Skill, script: string): boolean {
  const commands = body.replaceAll("\\\n", " ").match(/^[^|\n]*\w --?[a-z].*/gm) ?? [];
  return commands.some(
    (command) => !command.includes(posix.basename(script)) && !/\bpip3? install\b/.test(command),
  );
}

/** A table belongs to the skill's only program, or to a script that has at least half of its flags. The others are then missing, unless some script names them. */
export function optionTables({ skill, capabilities }: ReviewInput): Observation[] {
  const known = capabilities.scripts
    .filter(({ complete, role }) => complete && role !== "test")
    .map((script) => ({ path: script.path, flags: flagsOf(script) }));
  if (known.length === 0) return [];
  const programs = capabilities.scripts.filter(({ role }) => role === "program");
  const isNamedInCode = (flag: string) =>
    flag === "--help" || capabilities.scripts.some(({ path }) => textOf(skill.files, path).includes(flag));
  return [...markdownFiles(skill)].flatMap(([file, { text }]) =>
    [...text.matchAll(table)].flatMap(({ 0: rows, index }): Observation[] => {
      const listed = unique([...rows.matchAll(flagInFirstCell)].map(([, flag = ""]) => flag));
      const shared = ({ flags }: { flags: string[] }) => listed.filter((flag) => flags.includes(flag)).length;
      const [owner] = known.toSorted((a, b) => shared(b) - shared(a));
      if (!owner || listed.length === 0) return [];
      const isSole =
        file === skill.entry &&
        programs.length === 1 &&
        programs[0]?.path === owner.path &&
        owner.flags.length > 0;
      if (shared(owner) < listed.length / 2 && !(isSole && !runsOtherTool(skill, owner.path))) return [];
      const lacking = listed.filter((flag) => !owner.flags.includes(flag) && !isNamedInCode(flag));
      if (!lacking[0]) return [];
      return [
        {
          rule: "unknown-argument",
          severity: "warning",
          message: `A table of options lists ${lacking.join(", ")}, which ${owner.path} does not accept.`,
          fix: "Correct the table, or add the flag to the script.",
          file,
          line: lineAt(text, index + rows.indexOf(lacking[0])),
        },
      ];
    }),
  );
}
