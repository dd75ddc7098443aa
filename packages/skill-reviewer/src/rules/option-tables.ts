import { type CommandLine, lineAt, unique } from "@skills-coach/core";
import { markdownFiles, textOf } from "@skills-coach/skill-files";
import type { Observation, ReviewInput } from "../rule.js";

const table = /(?:^[ \t]{0,3}\|.*\r?\n?){3,}/gm;
const flagInFirstCell = /^[ \t]{0,3}\|[ `*]{0,4}(?:-\w[`, /]{1,5})?(--[a-z][\w-]*)/gm;

const flagsOf = ({ parameters, subcommands }: CommandLine): string[] => [
  ...parameters.flatMap(({ flags }) => flags),
  ...subcommands.flatMap(flagsOf),
];

/** A table belongs to a script that has at least half of its flags. The others are then missing, unless some script names them. */
export function optionTables({ skill, capabilities }: ReviewInput): Observation[] {
  const known = capabilities.scripts
    .filter(({ complete, role }) => complete && role !== "test")
    .map((script) => ({ path: script.path, flags: flagsOf(script) }));
  if (known.length === 0) return [];
  const isNamedInCode = (flag: string) =>
    flag === "--help" || capabilities.scripts.some(({ path }) => textOf(skill.files, path).includes(flag));
  return [...markdownFiles(skill)].flatMap(([file, { text }]) =>
    [...text.matchAll(table)].flatMap(({ 0: rows, index }): Observation[] => {
      const listed = unique([...rows.matchAll(flagInFirstCell)].map(([, flag = ""]) => flag));
      const shared = ({ flags }: { flags: string[] }) => listed.filter((flag) => flags.includes(flag)).length;
      const [owner] = known.toSorted((a, b) => shared(b) - shared(a));
      if (!owner || listed.length === 0 || shared(owner) < listed.length / 2) return [];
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
