import type { ProviderAccess, Step } from "@skills-coach/core";

interface Launch {
  access: ProviderAccess;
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
  script(launch: Launch): string;
  read(records: readonly unknown[]): Transcript;
}

export interface Transcript {
  steps: Step[];
  answer: string;
  /** Set when the CLI itself says that the run failed. */
  error?: string;
  costUsd?: number;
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
