import { existsSync, realpathSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { CoachError, type CommandRequest, oneLine, type Sandbox, shellQuote } from "@skills-coach/core";
import { redact, secretValues } from "@skills-coach/redactor";
import { sweepScratch } from "@skills-coach/skill-files";
import { bubblewrap } from "./bubblewrap.js";
import { type Door, openDoor } from "./doors.js";
import { createProxy } from "./proxy.js";
import { runProcess } from "./run-process.js";
import { seatbelt } from "./seatbelt.js";
import { findToolchains } from "./toolchains.js";
import { inWorkspace, privateFolder } from "./workspace.js";

export interface SandboxOptions {
  /** Where no sandbox works, run commands unconfined rather than stop. */
  trust?: boolean;
  /** Hosts that commands may reach, through a proxy. */
  hosts?: readonly string[];
  /** Variables that commands may read. Those that are secrets are masked in the output. */
  variables?: readonly string[];
  /** More folders that commands may read. */
  readable?: readonly string[];
  /** Folders to hide even if they lie among the system's own, besides the home and the working folder. */
  hidden?: readonly string[];
  /** Variables to set for every command. */
  set?: Record<string, string>;
  /** The environment that the PATH, the home folder and the variables come from. */
  env?: NodeJS.ProcessEnv;
}

export type Confine = (command: {
  script: string;
  workspace: string;
  cwd: string;
  readable: readonly string[];
  writable: readonly string[];
  online: boolean;
  doors: readonly Door[];
}) => { file: string; args: string[] };

const unconfined: Confine = ({ script }) => ({ file: "bash", args: ["-c", script] });

// In kilobytes: 1 GB a file and 8 GB of memory a process.
const limits = "ulimit -c 0; ulimit -f 1048576 2>/dev/null; ulimit -d 8388608 2>/dev/null";

const howToGetOne =
  process.platform === "linux"
    ? "Install bubblewrap (apt install bubblewrap) and allow it user namespaces"
    : "The sandbox needs Linux or macOS; on Windows, use WSL 2";

function doorVariables(proxy?: Door, service?: Door): Record<string, string> {
  const url = `http://127.0.0.1:${proxy?.port}`;
  const names = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"];
  return {
    ...(proxy && {
      ...Object.fromEntries(names.map((name) => [name, url])),
      no_proxy: "localhost",
      NODE_USE_ENV_PROXY: "1",
    }),
    ...(service && { SERVICE_URL: `http://localhost:${service.port}` }),
  };
}

/** A project among the system's folders, as /usr/src/app is in many containers, is hidden whole. */
const projectAround = (path: string) =>
  /^\/(opt(\/homebrew|\/local)?\/[^/]+|usr(\/local)?\/((share|lib)\/[^/]+|(?!(s?bin|share|lib|local)(\/|$))[^/]+))/.exec(
    path,
  )?.[0] ?? path;

/** Opens the system's sandbox, after trying that it works. */
export async function openSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { env: host = process.env, hosts = [] } = options;
  await sweepScratch();
  const toolchains = findToolchains(host);
  const readable = [...toolchains.readable, ...(options.readable ?? [])];
  const granted = Object.entries(host).flatMap(([name, value = ""]) =>
    options.variables?.includes(name) ? [[name, value] as const] : [],
  );
  const known = secretValues(options.variables ?? [], host);
  const hide = (text: string) => redact(text, { known, patterns: false });

  function sandboxOf(kind: Sandbox["kind"], confine: Confine): Sandbox {
    async function run(request: CommandRequest) {
      const { workspace, cwd = workspace, readable = [], writable = [], online = false } = request;
      // Inside a network of its own, any port is free.
      const bridged = (port: number) => (kind === "bubblewrap" && !online ? port : undefined);
      const home = join(workspace, privateFolder);
      const proxy =
        hosts.length > 0 && !online ? await openDoor(createProxy(hosts), bridged(3128)) : undefined;
      const service = request.service && (await openDoor(createServer(request.service), bridged(3129)));
      const doors = [proxy, service].filter((door) => door !== undefined);
      // The home is made from inside: an earlier command may have put a link in its place.
      const script = `${limits}; mkdir -p "$TMPDIR"; exec bash -c ${shellQuote(request.command)}`;
      const { file, args } = confine({ script, workspace, cwd, readable, writable, online, doors });
      const env = {
        ...toolchains.env,
        ...{
          HOME: home,
          TMPDIR: join(home, "tmp"),
          LANG: "C.UTF-8",
          NO_COLOR: "1",
          PYTHONDONTWRITEBYTECODE: "1",
        },
        ...doorVariables(proxy, service),
        ...Object.fromEntries(granted),
        ...options.set,
        ...request.env,
      };
      try {
        const { startError, ...result } = await runProcess(file, args, { ...request, cwd, env });
        const broken =
          startError ?? (result.stderr.startsWith("bwrap: ") ? oneLine(result.stderr) : undefined);
        if (broken) throw new CoachError("outage", `The command could not be started: ${broken}`);
        return { ...result, stdout: hide(result.stdout), stderr: hide(result.stderr) };
      } finally {
        for (const door of doors) door.close();
      }
    }
    return { kind, run };
  }

  let cause = `there is none for ${process.platform}`;
  if (process.platform === "darwin" || process.platform === "linux") {
    const hidden = [host.HOME ?? homedir(), process.cwd(), ...(options.hidden ?? [])]
      .filter(existsSync)
      .map((path) => projectAround(realpathSync(path)));
    const sandbox =
      process.platform === "darwin"
        ? sandboxOf("seatbelt", seatbelt(readable, hidden))
        : sandboxOf("bubblewrap", bubblewrap(readable, hidden));
    const trial = await inWorkspace(new Map(), (workspace) =>
      sandbox.run({ command: "true", workspace, timeoutMs: 30_000 }),
    ).catch((error: Error) => ({ exitCode: null, stderr: error.message.replace(/^.*?: /, "") }));
    if (trial.exitCode === 0) return sandbox;
    cause = oneLine(trial.stderr);
  }
  if (options.trust) return sandboxOf("none", unconfined);
  throw new CoachError(
    "sandbox",
    `There are commands to run, but no sandbox works here (${cause}). ${howToGetOne}. If you trust this skill, pass --trust to run it unconfined.`,
  );
}
