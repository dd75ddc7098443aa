import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CoachError, type Sandbox } from "@skills-coach/core";
import { type Installation, installDependencies } from "@skills-coach/executor";
import { keyVariables } from "@skills-coach/models";
import { openSandbox } from "@skills-coach/sandbox";
import { isWithin } from "@skills-coach/skill-files";
import type { CoachOptions } from "./options.js";
import type { Preparation } from "./prepare.js";

export interface Environment {
  /** Opens the sandbox on first use. */
  sandbox(): Promise<Sandbox>;
  kind(): Sandbox["kind"] | null;
  nodeModules?: string;
  /** Values that must reach no log. */
  secrets: string[];
  close(): void;
}

function ownNodeModules(skillDir: string): string | undefined {
  const root = realpathSync(skillDir);
  const folder = ["node_modules", "scripts/node_modules"].map((path) => join(root, path)).find(existsSync);
  return folder && isWithin(root, realpathSync(folder)) ? folder : undefined;
}

/** Where the skill's commands run: the sandbox, and the packages that they can use in it. */
export async function openEnvironment(
  { skill, capabilities }: Preparation,
  options: CoachOptions,
): Promise<Environment> {
  const { config, trust, env = process.env, signal, onEvent } = options;
  const { hosts, variables } = config.sandbox;
  const key = variables.find((name) => keyVariables.includes(name));
  if (key)
    throw new CoachError(
      "input",
      `sandbox.variables names ${key}, but a provider's key goes to that provider only.`,
    );

  const dir = config.execution.auto_install_deps
    ? realpathSync(mkdtempSync(join(tmpdir(), "skills-coach-")))
    : undefined;
  let opening: ReturnType<typeof openSandbox> | undefined;
  let opened: Awaited<typeof opening>;
  function close(): void {
    opened?.close();
    if (dir) rmSync(dir, { recursive: true, force: true });
  }

  let installed: Installation = {};
  try {
    const withoutKeys = Object.fromEntries(
      Object.entries(env).filter(([name]) => !keyVariables.includes(name)),
    );
    if (dir)
      installed = await installDependencies(
        { skill, capabilities, dir },
        { env: withoutKeys, signal, onEvent },
      );
  } catch (error) {
    close();
    throw error;
  }
  const { pythonPath, nodeModules = ownNodeModules(skill.dir) } = installed;
  const readable = [pythonPath, nodeModules].filter((folder) => folder !== undefined);

  async function open() {
    opened = await openSandbox({
      trust,
      hosts,
      variables,
      env,
      readable,
      set: pythonPath ? { PYTHONPATH: pythonPath } : {},
    });
    if (opened.kind === "none")
      onEvent?.({
        type: "notice",
        message: "No sandbox works here. As --trust allows, commands run unconfined.",
      });
    return opened;
  }
  return {
    sandbox: () => (opening ??= open()),
    kind: () => opened?.kind ?? null,
    nodeModules,
    secrets: [...keyVariables, ...variables].flatMap((name) => env[name] || []),
    close,
  };
}
