import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import {
  CoachError,
  type CommandResult,
  noUsage,
  type OwnLogin,
  type Rollout,
  type Sandbox,
} from "@skills-coach/core";
import { inWorkspace, privateFolder } from "@skills-coach/sandbox";
import { clis, findCli } from "./clis.js";
import { createGateway } from "./gateway.js";
import { parseLines } from "./records.js";
import { relayClient, relayServer } from "./relay.js";
import {
  type CliRequest,
  type CliResult,
  failure,
  launchOf,
  mostOutputBytes,
  writePrompts,
} from "./request.js";

const startMs = 60_000;

/** How the user's machine reaches the web. */
const networkVariables = /^((https?|no|all)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;

/** Keeps a confined shell ready for the CLI's commands, for as long as `work` takes. */
async function withRelay<T>(
  { workspace, cwd, timeoutMs, signal }: CliRequest,
  parts: { sandbox: Sandbox; socket: string; readable: string[]; env: Record<string, string> },
  work: () => Promise<T>,
): Promise<T> {
  const { sandbox, socket, readable, env } = parts;
  const stop = new AbortController();
  let serving: Promise<CommandResult> | undefined;
  const ended = await new Promise<CommandResult | undefined>((resolve, reject) => {
    const request = {
      command: relayServer(socket),
      workspace,
      cwd,
      readable,
      env,
      signal,
      stop: stop.signal,
    };
    serving = sandbox.run({
      ...request,
      timeoutMs: 2 * startMs + timeoutMs,
      onLine: () => resolve(undefined),
    });
    serving.then(resolve, reject);
  });
  if (ended) throw new CoachError("outage", `The agent's shell did not start: ${ended.stderr}`);
  try {
    return await work();
  } finally {
    stop.abort();
    await serving?.catch(() => {});
  }
}

/**
 * Runs a CLI that signs in by itself. It has its login and the network, and a home of its own that commands can't
 * write to. Its commands have neither, and nothing of ours stands between it and its provider.
 */
export function runSignedIn(request: CliRequest, login: OwnLogin, sandbox: Sandbox): Promise<CliResult> {
  const { workspace, cwd, timeoutMs, signal, env: host } = request;
  const cli = clis[request.cli];
  const { path, readable } = findCli(request.cli, host);
  const socket = join(workspace, privateFolder, "relay");

  return inWorkspace(new Map(), async (station) => {
    const home = join(station, privateFolder);
    const settings = join(home, "settings");
    const launch = launchOf(request);
    const signedIn = cli.account?.launch(launch, { folder: login.folder, env: host });
    writePrompts(request, station);
    for (const folder of [settings, join(home, "bin")]) mkdirSync(folder);
    writeFileSync(join(home, "bin/relay"), relayClient(socket), { mode: 0o700 });
    // The project's repository is the agent's to write, and its settings can name programs for git to run.
    writeFileSync(join(home, "bin/git"), "#!/bin/sh\nexit 128\n", { mode: 0o700 });

    const stop = new AbortController();
    let ended: Rollout["status"] | undefined;
    let clock: NodeJS.Timeout | undefined;
    let calls = 0;
    function onLine(line: string): void {
      clock ??= setTimeout(() => stop.abort(), timeoutMs);
      if (request.watch?.(line)) ended ??= "finished";
      calls += cli.read(parseLines(line)).steps.filter(({ type }) => type === "tool").length;
      if (calls > request.maxTurns) ended ??= "out_of_turns";
      if (ended) stop.abort();
    }

    const passed = Object.entries(host).flatMap(([name, value]) =>
      value && (networkVariables.test(name) || cli.account?.variables.includes(name)) ? [[name, value]] : [],
    );
    const trusted = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR"].flatMap(
      (name) => host[name] || [],
    );
    const keychains =
      process.platform === "darwin" ? [join(host.HOME ?? homedir(), "Library/Keychains")] : [];
    const run = () =>
      sandbox.run({
        command: `PATH="$HOME/bin:$PATH"; cd "$PROJECT"\n${signedIn}`,
        workspace: station,
        writable: [workspace, login.folder, ...keychains].filter(existsSync),
        readable: [...readable, ...trusted],
        online: true,
        env: { ...Object.fromEntries(passed), CLI: path, PROJECT: cwd },
        service: createGateway({ tools: request.tools ?? [] }).handler,
        timeoutMs: startMs + timeoutMs,
        maxOutputBytes: mostOutputBytes,
        stop: stop.signal,
        signal,
        onLine,
      });
    const parts = {
      sandbox,
      socket,
      readable: [...readable, ...(cli.account?.sharesSettings ? [settings] : [])],
      env: { CLI: path },
    };
    const result = await (launch.asModel ? run() : withRelay(request, parts, run)).finally(() =>
      clearTimeout(clock),
    );

    const { steps, answer, error, usage = noUsage, isRefused } = cli.read(parseLines(result.stdout));
    const outcome = { steps, answer, usage };
    if (ended) return { ...outcome, status: ended };
    if (isRefused)
      throw new CoachError(
        "model",
        `${failure(request, error ?? "").error} Check its login and its allowance.`,
      );
    if (result.status === "timeout" && steps.length === 0 && !request.strictTime)
      return { ...outcome, ...failure(request, "the provider stalled.") };
    if (result.status !== "finished") return { ...outcome, status: result.status };
    if (error || result.exitCode !== 0) return { ...outcome, ...failure(request, error ?? result.stderr) };
    return { ...outcome, status: "finished" };
  });
}
