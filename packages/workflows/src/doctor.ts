import { accountOf, type CliName, cliNames, clis, findCli } from "@skills-coach/agent-clis";
import { messageOf, oneLine, type Sandbox } from "@skills-coach/core";
import { locateProvider, parseModelId } from "@skills-coach/models";
import { inWorkspace, openSandbox } from "@skills-coach/sandbox";

export interface Diagnosis {
  group: "sandbox" | "agents" | "providers";
  name: string;
  usable: boolean;
  /** What was found, or how to fix it. */
  detail: string;
}

async function diagnose(
  group: Diagnosis["group"],
  name: string,
  find: () => string | Promise<string>,
): Promise<Diagnosis> {
  try {
    return { group, name, usable: true, detail: await find() };
  } catch (error) {
    return {
      group,
      name,
      usable: false,
      detail: messageOf(error).replace(/^There are commands to run, but n/, "N"),
    };
  }
}

/** What works on this machine, and how to fix the rest. It sends nothing, so it can't tell whether a key is valid. */
export async function doctor({
  env = process.env,
  baseUrl,
}: {
  env?: NodeJS.ProcessEnv;
  baseUrl?: string;
} = {}): Promise<Diagnosis[]> {
  let sandbox: Sandbox | undefined;
  const confinement = await diagnose("sandbox", "sandbox", async () => {
    sandbox = await openSandbox({ env });
    return sandbox.kind;
  });

  async function version(program: string, advice: string, readable: string[] = []): Promise<string> {
    const opened = sandbox;
    if (!opened) throw new Error("It needs the sandbox, or --trust.");
    const request = {
      command: '"$PROGRAM" --version',
      env: { PROGRAM: program },
      readable,
      timeoutMs: 60_000,
    };
    const { exitCode, stdout, stderr } = await inWorkspace(new Map(), (workspace) =>
      opened.run({ ...request, workspace }),
    );
    if (exitCode !== 0)
      throw new Error(`It does not start in the sandbox (${oneLine(stderr).slice(0, 160)}). ${advice}`);
    return oneLine(stdout);
  }

  async function agent(name: CliName): Promise<string> {
    const { path, readable } = findCli(name, env);
    const found = await version(path, `Install it again: ${clis[name].install}`, readable);
    if (name === "openclaw") return `${found}; runs on the provider that --model names`;
    return `${found}; ${"login" in accountOf(name, env) ? "logged in" : "has an API key"}`;
  }

  function provider(name: string): string {
    const id = `${name}/NAME`;
    const { baseURL, key } = locateProvider(id, { env, baseUrl: name === "local" ? baseUrl : undefined });
    return `${key ? `${parseModelId(id).keyVariable} is set; ` : ""}requests go to ${new URL(baseURL).origin}`;
  }

  const rest = await Promise.all([
    ...["node", "python3"].map((name) =>
      diagnose("sandbox", name, () => version(name, "Install it to run skills' scripts that need it.")),
    ),
    diagnose("agents", "builtin", () =>
      version("bash", "Install bash.").then(() => "runs on the provider that --model names"),
    ),
    ...cliNames.map((name) => diagnose("agents", name, () => agent(name))),
    ...["anthropic", "openai", "openrouter", "local"].map((name) =>
      diagnose("providers", name, () => provider(name)),
    ),
  ]);
  return [confinement, ...rest];
}
