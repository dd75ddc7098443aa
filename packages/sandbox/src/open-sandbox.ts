import { mkdtempSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CoachError, type CommandRequest, oneLine, type Sandbox, shellQuote } from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";
import { bubblewrap } from "./bubblewrap.js";
import { startProxy } from "./proxy.js";
import { runProcess } from "./run-process.js";
import { seatbelt } from "./seatbelt.js";
import { findToolchains } from "./toolchains.js";
import { inWorkspace, privateFolder } from "./workspace.js";

export interface SandboxOptions {
  /** Where no sandbox works, run commands unconfined rather than stop. */
  trust?: boolean;
  /** Hosts that commands may reach, through a proxy. */
  hosts?: readonly string[];
  /** Variables that commands may read. Their values are masked in the output. */
  variables?: readonly string[];
  /** More folders that commands may read. */
  readable?: readonly string[];
  /** Variables to set for every command. */
  set?: Record<string, string>;
  /** The environment that the PATH, the home folder and the variables come from. */
  env?: NodeJS.ProcessEnv;
}

export type Confine = (command: { script: string; workspace: string; cwd: string }) => {
  file: string;
  args: string[];
  proxyPort?: number;
};

const unconfined: Confine = ({ script }) => ({ file: "bash", args: ["-c", script] });

// In kilobytes: 1 GB a file and 8 GB of memory a process.
const limits = "ulimit -c 0; ulimit -f 1048576 2>/dev/null; ulimit -d 8388608 2>/dev/null";

const howToGetOne =
  process.platform === "linux"
    ? "Install bubblewrap (apt install bubblewrap) and allow it user namespaces"
    : "The sandbox needs Linux or macOS; on Windows, use WSL 2";

function proxyVariables(port: number | undefined): Record<string, string> {
  if (!port) return {};
  const url = `http://127.0.0.1:${port}`;
  return { http_proxy: url, https_proxy: url, HTTP_PROXY: url, HTTPS_PROXY: url, NODE_USE_ENV_PROXY: "1" };
}

/** Opens the system's sandbox, after trying that it works. Call `close` when done. */
export async function openSandbox(options: SandboxOptions = {}): Promise<Sandbox & { close(): void }> {
  const { env: host = process.env, hosts = [] } = options;
  const toolchains = findToolchains(host);
  const readable = [...toolchains.readable, ...(options.readable ?? [])];
  const granted = Object.entries(host).filter(([name]) => options.variables?.includes(name));
  const hide = (text: string) =>
    redact(text, { known: granted.map(([, value]) => value ?? ""), patterns: false });

  const mac = process.platform === "darwin";
  const proxyDir = hosts.length > 0 ? mkdtempSync(join(tmpdir(), "skills-coach-")) : undefined;
  const socket = proxyDir && join(proxyDir, "proxy");
  const proxy = socket
    ? await startProxy(hosts, mac ? { host: "127.0.0.1", port: 0 } : { path: socket })
    : undefined;
  function close(): void {
    proxy?.close().closeAllConnections();
    if (proxyDir) rmSync(proxyDir, { recursive: true, force: true });
  }

  async function run(confine: Confine, request: CommandRequest) {
    const { workspace, cwd = workspace } = request;
    const home = join(workspace, privateFolder);
    // The home is made from inside: an earlier command may have put a link in its place.
    const script = `${limits}; mkdir -p "$HOME"; exec bash -c ${shellQuote(request.command)}`;
    const { file, args, proxyPort } = confine({ script, workspace, cwd });
    const env = {
      ...toolchains.env,
      ...{ HOME: home, TMPDIR: home, LANG: "C.UTF-8", NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1" },
      ...proxyVariables(proxyPort),
      ...Object.fromEntries(granted.map(([name, value]) => [name, value ?? ""])),
      ...options.set,
      ...request.env,
    };
    const result = await runProcess(file, args, { ...request, cwd, env });
    return { ...result, stdout: hide(result.stdout), stderr: hide(result.stderr) };
  }

  const sandboxOf = (kind: Sandbox["kind"], confine: Confine) => ({
    kind,
    close,
    async run(request: CommandRequest) {
      const { startError, ...result } = await run(confine, request);
      const broken = startError ?? (result.stderr.startsWith("bwrap: ") ? oneLine(result.stderr) : undefined);
      if (broken) throw new CoachError("outage", `The command could not be started: ${broken}`);
      return result;
    },
  });

  let cause = `there is none for ${process.platform}`;
  if (mac || process.platform === "linux") {
    const confine = mac
      ? seatbelt(readable, (proxy?.address() as AddressInfo | undefined)?.port)
      : bubblewrap(readable, socket);
    const trial = await inWorkspace(new Map(), (workspace) =>
      run(confine, { command: "true", workspace, timeoutMs: 30_000 }),
    );
    if (trial.exitCode === 0) return sandboxOf(mac ? "seatbelt" : "bubblewrap", confine);
    cause = oneLine(trial.startError ?? trial.stderr);
  }
  if (options.trust) return sandboxOf("none", unconfined);
  close();
  throw new CoachError(
    "sandbox",
    `There are commands to run, but no sandbox works here (${cause}). ${howToGetOne}. If you trust this skill, pass --trust to run it unconfined.`,
  );
}
