import type { ProviderAccess, Step, Usage } from "@skills-coach/core";

export interface Launch {
  /** With none, the CLI chooses. */
  model?: string;
  /** The names of the skills and of the stub MCP servers that are installed. */
  skills: readonly string[];
  servers: readonly string[];
  /** Goes on with the conversation of the last run in the same workspace. */
  followUp: boolean;
  /** The CLI serves as a plain model: no tools, and the system prompt in `$HOME/system.txt`. */
  asModel: boolean;
  /** Its own tools for searching and reading the web are on. */
  web: boolean;
}

/** How a CLI signs in by itself. */
export interface Account {
  /** The folder that it keeps its login in, the file that shows there is one, and what to say if there is none. */
  locate(env: NodeJS.ProcessEnv): { folder: string; file: string; advice: string };
  usesKeychain: boolean;
  /** The provider whose API it speaks, and the variables for that: keys, an address, and a login's token. */
  provider: "anthropic" | "openai";
  keyVariables: string[];
  urlVariable: string;
  tokenVariable: string;
  /** The variables that it is handed as they are, when it runs on its login. */
  variables: string[];
  /** Whether its commands have to read `$HOME/settings`. */
  sharesSettings: boolean;
  /** As `script`, with its settings in `$HOME/settings`. Each command has to run through `$HOME/bin/relay`. */
  launch(launch: Launch, place: { folder: string; env: NodeJS.ProcessEnv }): string;
}

/** What differs between the agent CLIs. */
export interface Cli {
  program: string;
  install: string;
  skillsFolder: string;
  protocols: ProviderAccess["protocol"][];
  /** Whether a run can pick up the conversation of the one before. */
  resumes: boolean;
  /**
   * Shell that runs `$CLI` on `$HOME/prompt.txt` and prints JSON lines. Its provider is at `$SERVICE_URL/v1`,
   * and each stub server at `$SERVICE_URL/mcp/NAME`.
   */
  script(launch: Launch, protocol: ProviderAccess["protocol"]): string;
  account?: Account;
  read(records: readonly unknown[]): Transcript;
}

export interface Transcript {
  steps: Step[];
  answer: string;
  /** Set when the CLI itself says that the run failed. */
  error?: string;
  /** The failure is of the login or the allowance, and would strike every run. */
  isRefused?: boolean;
  /** By the CLI's own count. */
  usage?: Usage;
}

/** Stands in for the credential, which the gateway adds outside the sandbox. */
export const placeholderKey = "added-by-the-gateway";

/** Shell that writes JSON to a file, with the gateway's address filled in. */
export function writeJson(file: string, value: unknown): string {
  const text = JSON.stringify(value)
    .replace(/[\\`$]/g, "\\$&")
    .replaceAll("\\$SERVICE_URL", "$SERVICE_URL");
  return `cat > "${file}" <<END\n${text}\nEND`;
}
