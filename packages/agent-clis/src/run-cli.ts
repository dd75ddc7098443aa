import { CoachError, type ProviderAccess, type Rollout, type Sandbox, type Usage } from "@skills-coach/core";
import { clis, findCli } from "./clis.js";
import { createGateway } from "./gateway.js";
import { parseLines } from "./records.js";
import {
  type CliRequest,
  type CliResult,
  failure,
  launchOf,
  mostOutputBytes,
  writePrompts,
} from "./request.js";
import { runSignedIn } from "./run-signed-in.js";

const mostFailures = 4;

/** OpenClaw takes 10 seconds to start on idle cores and minutes on crowded ones, which says nothing about a task. */
const longestStartMs = 180_000;

/** The room to keep under a cap for a run whose requests we don't see. */
export const largeRun: Usage = { inputTokens: 60_000, cachedTokens: 0, outputTokens: 12_000, costUsd: null };

/** The CLI and its commands share one sandbox, and reach the provider through a gateway that holds the key. */
async function runOnKey(request: CliRequest, access: ProviderAccess, sandbox: Sandbox): Promise<CliResult> {
  const { workspace, tools = [], timeoutMs, cwd, signal, hold } = request;
  const cli = clis[request.cli];
  const { path, readable } = findCli(request.cli, request.env);
  writePrompts(request, workspace);

  const stop = new AbortController();
  let ended: Rollout["status"] | undefined;
  let clock: NodeJS.Timeout | undefined;
  let capReached: unknown;
  function admit(body: string): boolean {
    clock ??= setTimeout(() => stop.abort(), timeoutMs);
    if (request.watch?.(body)) ended ??= "finished";
    if (gateway.turns >= request.maxTurns) ended ??= "out_of_turns";
    // Some CLIs would go on retrying for minutes.
    if (gateway.failures.length >= mostFailures) ended ??= "error";
    if (ended) stop.abort();
    return !ended;
  }
  function onCap(error: unknown): void {
    capReached = error;
    stop.abort();
  }
  const gateway = createGateway({ tools, provider: { access, admit, hold, onCap } });
  const result = await sandbox
    .run({
      command: cli.script(launchOf(request), access.protocol),
      workspace,
      cwd,
      readable,
      signal,
      timeoutMs: longestStartMs + timeoutMs,
      env: { CLI: path },
      service: gateway.handler,
      stop: stop.signal,
      maxOutputBytes: mostOutputBytes,
    })
    .finally(() => clearTimeout(clock));
  await gateway.settled();
  if (capReached) throw capReached;

  const { steps, answer, error } = cli.read(parseLines(result.stdout));
  const outcome = { steps, answer, usage: gateway.usage };
  const failed = (cause: string): CliResult => ({ ...outcome, ...failure(request, cause) });
  const last = gateway.failures.at(-1);
  if (ended && ended !== "error") return { ...outcome, status: ended };
  if (last && [401, 402, 403, 404].includes(last.status) && gateway.turns === 0)
    throw new CoachError(
      "model",
      `${failed(`${last.status} ${last.message}`).error} Check its key, and the model's name.`,
    );
  if (last && (error || result.status !== "finished")) return failed(`${last.status} ${last.message}`);
  if (result.status === "timeout" && !clock) return failed("it never started.");
  const stalled = gateway.turns === 0 || gateway.waitedMs() / (gateway.turns + 1) > timeoutMs / 4;
  if (result.status === "timeout" && stalled && !request.strictTime) return failed("the provider stalled.");
  if (result.status !== "finished") return { ...outcome, status: result.status };
  if (error || gateway.turns === 0 || result.exitCode !== 0)
    return failed(error ?? (result.stderr || answer || "it asked the model nothing."));
  return { ...outcome, status: "finished" };
}

/** Runs an agent CLI inside the sandbox, with an empty home, so that none of the user's skills or settings reach it. */
export async function runCli(request: CliRequest, sandbox: Sandbox): Promise<CliResult> {
  const { cli, access, watch, hold = (_kind, _most, work) => work(() => async () => {}) } = request;
  let wasSettled = false;
  const watched = { ...request, hold, watch: (text: string) => (wasSettled ||= watch?.(text) ?? false) };
  const result = await ("protocol" in access
    ? runOnKey(watched, access, sandbox)
    : hold(`${cli} ${access.model}`, largeRun, () => runSignedIn(watched, access, sandbox)));
  const isEmpty = result.status === "finished" && !wasSettled && result.answer.trim() === "";
  return isEmpty ? { ...result, ...failure(request, "its reply was empty.") } : result;
}
