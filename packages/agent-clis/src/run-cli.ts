import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  CoachError,
  clip,
  oneLine,
  type ProviderAccess,
  type Rollout,
  type Sandbox,
  type Step,
  type StubTool,
  type Usage,
  unique,
} from "@skills-coach/core";
import { privateFolder, resolveInside } from "@skills-coach/sandbox";
import { type CliName, clis, findCli } from "./clis.js";
import { createGateway } from "./gateway.js";
import { parseLines } from "./records.js";

export interface CliRequest {
  cli: CliName;
  access: ProviderAccess;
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
  /** Sees each request before it goes to the model. True ends the run there, with nothing more spent. */
  watch?(body: string): boolean;
  /** Where the CLI is looked for. */
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export interface CliResult extends Pick<Rollout, "status" | "error" | "answer"> {
  steps: Step[];
  usage: Usage;
}

const mostFailures = 4;

/** OpenClaw takes 10 seconds to start on idle cores and minutes on crowded ones, which says nothing about a task. */
const longestStartMs = 180_000;

/** Runs an agent CLI inside the sandbox, with an empty home, so that none of the user's skills or settings reach it. */
export async function runCli(request: CliRequest, sandbox: Sandbox): Promise<CliResult> {
  const { access, workspace, tools = [], timeoutMs } = request;
  const cli = clis[request.cli];
  const { path, readable } = findCli(request.cli, request.env);
  for (const [name, text] of Object.entries({
    "prompt.txt": request.prompt,
    "system.txt": request.system ?? "",
  })) {
    const file = resolveInside(workspace, join(privateFolder, name));
    mkdirSync(dirname(file), { recursive: true });
    // An earlier turn may have left a pipe here, which would block the write.
    rmSync(file, { force: true });
    writeFileSync(file, text);
  }

  const stop = new AbortController();
  let ended: Rollout["status"] | undefined;
  let clock: NodeJS.Timeout | undefined;
  const gateway = createGateway(access, tools, (body) => {
    clock ??= setTimeout(() => stop.abort(), timeoutMs);
    if (request.watch?.(body)) ended ??= "finished";
    if (gateway.turns >= request.maxTurns) ended ??= "out_of_turns";
    // Some CLIs would go on retrying for minutes.
    if (gateway.failures.length >= mostFailures) ended ??= "error";
    if (ended) stop.abort();
    return !ended;
  });
  const command = cli.script({
    access,
    skills: request.skills ?? [],
    servers: unique(tools.map(({ server }) => server)),
    followUp: request.followUp ?? false,
    asModel: request.system !== undefined,
    web: request.web ?? false,
  });
  const { cwd, signal } = request;
  const result = await sandbox
    .run({
      ...{ command, workspace, cwd, readable, signal },
      timeoutMs: longestStartMs + timeoutMs,
      env: { CLI: path },
      service: gateway.handler,
      stop: stop.signal,
      maxOutputBytes: 64 * 2 ** 20,
    })
    .finally(() => clearTimeout(clock));

  const { steps, answer, error, costUsd } = cli.read(parseLines(result.stdout));
  // After a resume the CLI's own figure covers the earlier runs too.
  const usage = {
    ...gateway.usage,
    costUsd: gateway.usage.costUsd ?? (request.followUp ? null : (costUsd ?? null)),
  };
  const outcome = { steps, answer, usage };
  const failed = (cause: string): CliResult => ({
    ...outcome,
    status: "error",
    error: `${request.cli} failed: ${clip(oneLine(cause), 400)}`,
  });
  const failure = gateway.failures.at(-1);
  if (ended && ended !== "error") return { ...outcome, status: ended };
  if (failure && [401, 402, 403, 404].includes(failure.status) && gateway.turns === 0) {
    throw new CoachError(
      "model",
      `${failed(`${failure.status} ${failure.message}`).error} Check its login or key, and the model's name.`,
    );
  }
  if (failure && (error || result.status !== "finished"))
    return failed(`${failure.status} ${failure.message}`);
  if (result.status === "timeout" && !clock) return failed("it never started.");
  const stalled = gateway.turns === 0 || gateway.waitedMs() / (gateway.turns + 1) > timeoutMs / 4;
  if (result.status === "timeout" && stalled && !request.strictTime) return failed("the provider stalled.");
  if (result.status !== "finished") return { ...outcome, status: result.status };
  if (error || gateway.turns === 0 || result.exitCode !== 0)
    return failed(error ?? (result.stderr || answer || "it asked the model nothing."));
  return { ...outcome, status: "finished" };
}
