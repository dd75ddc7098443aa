import type { RequestListener } from "node:http";

export interface CommandRequest {
  /** A bash command line. */
  command: string;
  /** The only folder that the command can write to. */
  workspace: string;
  /** A folder in the workspace; by default the workspace itself. */
  cwd?: string;
  env?: Record<string, string>;
  /** More files and folders that this command may read. */
  readable?: readonly string[];
  /** These two are for an agent CLI that signs in by itself, and never for a skill's or a model's command. */
  writable?: readonly string[];
  online?: boolean;
  /** Sees each line of standard output as it comes. */
  onLine?(line: string): void;
  /** Answers, from outside the sandbox, the HTTP requests that the command sends to `$SERVICE_URL`. */
  service?: RequestListener;
  /** 1 MB by default. */
  maxOutputBytes?: number;
  /** Ends the command as a timeout does, and keeps its output. */
  stop?: AbortSignal;
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface CommandResult {
  status: "finished" | "timeout" | "flooded";
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

export interface Sandbox {
  /** `none` confines nothing. It is used only for a trusted skill where no sandbox works. */
  kind: "bubblewrap" | "seatbelt" | "none";
  run(request: CommandRequest): Promise<CommandResult>;
}
