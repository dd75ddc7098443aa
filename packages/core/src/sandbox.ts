export interface CommandRequest {
  /** A bash command line. */
  command: string;
  /** The only folder that the command can write to. */
  workspace: string;
  /** A folder in the workspace; by default the workspace itself. */
  cwd?: string;
  env?: Record<string, string>;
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
