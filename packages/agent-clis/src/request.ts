import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  clip,
  type Hold,
  type OwnLogin,
  oneLine,
  type ProviderAccess,
  type Rollout,
  type Step,
  type StubTool,
  type Usage,
  unique,
} from "@skills-coach/core";
import { privateFolder, resolveInside } from "@skills-coach/sandbox";
import type { Launch } from "./cli.js";
import type { CliName } from "./clis.js";

export interface CliRequest {
  cli: CliName;
  access: ProviderAccess | OwnLogin;
  prompt: string;
  /** With a system prompt, the CLI serves as a plain model. */
  system?: string;
  workspace: string;
  cwd: string;
  skills?: readonly string[];
  tools?: readonly StubTool[];
  followUp?: boolean;
  web?: boolean;
  maxTurns: number;
  /** Counts from the CLI's first request to the model. */
  timeoutMs: number;
  /** Running out of time is a timeout even if the provider was the slow one. */
  strictTime?: boolean;
  /** Sees each request before it goes to the model, or on a login, each line of output. True ends the run there. */
  watch?(text: string): boolean;
  /** Keeps each request under a cap and counts it, or on a login, the run as a whole. */
  hold?: Hold;
  /** Where the CLI is looked for. */
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export interface CliResult extends Pick<Rollout, "status" | "error" | "answer"> {
  steps: Step[];
  usage: Usage;
}

export const mostOutputBytes = 64 * 2 ** 20;

export const failure = ({ cli }: CliRequest, cause: string) => ({
  status: "error" as const,
  error: `${cli} failed: ${clip(oneLine(cause), 400)}`,
});

export function launchOf({
  access,
  skills = [],
  tools = [],
  followUp = false,
  system,
  web = false,
}: CliRequest): Launch {
  const servers = unique(tools.map(({ server }) => server));
  return { model: access.model, skills, servers, followUp, asModel: system !== undefined, web };
}

/** Puts prompt.txt and system.txt in the home that the CLI will have in this workspace. */
export function writePrompts({ prompt, system = "" }: CliRequest, workspace: string): void {
  for (const [name, text] of Object.entries({ "prompt.txt": prompt, "system.txt": system })) {
    const file = resolveInside(workspace, join(privateFolder, name));
    mkdirSync(dirname(file), { recursive: true });
    // An earlier turn may have left a pipe here, which would block the write.
    rmSync(file, { force: true });
    writeFileSync(file, text);
  }
}
