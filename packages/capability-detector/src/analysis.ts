import type { DataFormat, Parameter, Script, ScriptInterface } from "@skills-coach/core";
import { unique } from "@skills-coach/core";

export interface Import {
  module: string;
  optional: boolean;
  line: number;
}

/** What one script says by itself, before the rest of the skill is looked at. */
export interface Analysis
  extends Omit<Script, "path" | "language" | "role" | "dependencies" | "syntaxErrorLine"> {
  imports: Import[];
  /** It may then import from anywhere, so a module's name does not show where it comes from. */
  changesImportPath: boolean;
  isProgram: boolean;
}

export function interfaceOf(parser: string, known: Partial<ScriptInterface> = {}): ScriptInterface {
  return { parser, complete: false, abbreviations: false, parameters: [], subcommands: [], ...known };
}

export const unknownInterface = () => interfaceOf("unknown");
export const noInterface = () => interfaceOf("none", { complete: true });

export const isFlag = (text: string) => /^--?[A-Za-z][\w-]*$/.test(text);

export function flagParameter(flags: string[], known: Partial<Parameter> = {}): Parameter {
  const name = flags.find((flag) => flag.startsWith("--")) ?? flags[0] ?? "";
  return { name, flags, required: "unknown", values: "unknown", ...known };
}

export function positionalParameter(name: string, known: Partial<Parameter> = {}): Parameter {
  return { name, flags: [], required: "unknown", values: 1, ...known };
}

/** Positional arguments that a script reads by number, from 1. It stops unless it gets `required` of them. */
export function numberedParameters(names: Map<number, string | undefined>, required: number): Parameter[] {
  const count = Math.min(Math.max(required, ...names.keys()), 20);
  return Array.from({ length: count }, (_, index) =>
    positionalParameter(names.get(index + 1) ?? `argument ${index + 1}`, {
      required: index < required || "unknown",
    }),
  );
}

/** The fewest items that pass a guard such as `length < 3`, or 0 if it sets no floor. */
export function floorOf(operator: string, bound: number): number {
  if (["<", "!=", "!==", "-lt", "-ne"].includes(operator)) return bound;
  if (["<=", "-le"].includes(operator)) return bound + 1;
  return ["==", "===", "-eq"].includes(operator) && bound === 0 ? 1 : 0;
}

export type FormatSigns = [DataFormat, RegExp][];

export function formatsIn(calls: string[], signs: FormatSigns): DataFormat[] {
  const distinct = unique(calls);
  return signs.filter(([, sign]) => distinct.some((call) => sign.test(call))).map(([format]) => format);
}

/** No library call marks Markdown, so a script that writes files and names a `.md` one is taken to write it. */
export function withMarkdown(formats: DataFormat[], writesFiles: boolean, source: string): DataFormat[] {
  return writesFiles && /(?<!SKILL|README)\.md["'`]/.test(source) ? [...formats, "markdown"] : formats;
}
