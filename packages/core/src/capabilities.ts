import type { Span } from "./skill.js";

export type Language = "python" | "shell" | "javascript" | "typescript";
export type DataFormat = "json" | "yaml" | "csv" | "xml" | "markdown" | "text";

export interface Parameter {
  /** The longest flag, or the name of a positional argument. */
  name: string;
  /** Every spelling. Empty for a positional argument. */
  flags: string[];
  required: boolean | "unknown";
  /** How many words it takes from the command line. */
  values: number | "optional" | "many" | "unknown";
  type?: string;
  default?: string;
  choices?: string[];
  help?: string;
}

export interface CommandLine {
  parameters: Parameter[];
  subcommands: Subcommand[];
}

export interface Subcommand extends CommandLine {
  name: string;
  aliases: string[];
}

export interface ScriptInterface extends CommandLine {
  /** Such as `argparse`, `commander` or `getopts`; `none` when the script reads no arguments. */
  parser: string;
  /** True when the script accepts nothing but what is listed. Otherwise the rest is unknown. */
  complete: boolean;
  /** Whether an unambiguous prefix of a long flag is accepted. */
  abbreviations: boolean;
}

export interface Dependency {
  module: string;
  /** The name to install, or null when it is unknown. */
  package: string | null;
  /** `unknown` is a module that may as well come from the project around the skill. */
  ecosystem: "pypi" | "npm" | "system" | "unknown";
  /** The script goes on without it. */
  optional: boolean;
  line: number;
}

export interface Script extends ScriptInterface {
  path: string;
  language: Language;
  role: "program" | "module" | "test";
  syntaxErrorLine: number | null;
  inputFormats: DataFormat[];
  outputFormats: DataFormat[];
  dependencies: Dependency[];
  environment: string[];
  functions: string[];
  hasErrorHandling: boolean;
  hasValidation: boolean;
}

/** One shell word of a documented command, and where it stands in the Markdown file. */
export interface Word extends Span {
  /** Without its quotes. */
  text: string;
  /** A stand-in such as `<file>`, `[options]` or `$NAME`, which the reader is to fill in. */
  placeholder: boolean;
}

export type CommandProblem =
  | { kind: "missing_script" }
  | { kind: "ignored_arguments" }
  | { kind: "unknown_flag" | "unknown_subcommand" | "invalid_choice"; word: Word; suggestion?: string }
  | { kind: "missing_argument"; parameter: Parameter; insertAt: number }
  /** A flag that takes many values also takes the word that is meant for a positional argument. */
  | { kind: "swallowed_argument"; parameter: Parameter; word: Word; suggestion?: undefined };

/** A command in the skill's Markdown that runs, or means to run, one of the skill's scripts. */
export interface DocumentedCommand {
  /** The file and the command's position in it, so that correcting a command keeps its id. */
  id: string;
  file: string;
  line: number;
  text: string;
  /** The script's path in the skill, or null when no such script exists. */
  script: string | null;
  scriptWord: Word;
  /** Started by its own name, so it needs a shebang and the run bit. */
  direct: boolean;
  arguments: Word[];
  /** The command as run from the skill's folder, or null when it is a pattern or a mere mention. */
  runnable: string | null;
  /** That command up to its arguments, where only they may keep it from being run. */
  opening?: string;
  problems: CommandProblem[];
}

export interface MisnamedRequirement {
  file: string;
  line: number;
  name: string;
  /** The name to install, or null for a module of Python's own. */
  package: string | null;
}

export interface Capabilities {
  scripts: Script[];
  commands: DocumentedCommand[];
  /** Left out when there is none. */
  misnamedRequirements?: MisnamedRequirement[];
}
