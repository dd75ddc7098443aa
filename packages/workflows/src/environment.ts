import { existsSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CoachError, type FileTree, type Sandbox, type Skill } from "@skills-coach/core";
import { type Installation, installDependencies } from "@skills-coach/executor";
import { keyVariables } from "@skills-coach/models";
import { digest } from "@skills-coach/run-manager";
import { fingerprintTools, openSandbox } from "@skills-coach/sandbox";
import { isWithin, makeScratch } from "@skills-coach/skill-files";
import { neighbourFiles } from "./neighbours.js";
import type { CoachOptions } from "./options.js";
import { credentialVariables, knownSecrets } from "./secrets.js";

export interface Environment {
  /** These two set things up on first use. */
  sandbox(): Promise<Sandbox>;
  nodeModules(): Promise<string | undefined>;
  /** What the scripts use of the folders around the skill. */
  neighbours(): FileTree;
  kind(): Sandbox["kind"] | null;
  /** The variables that commands are given, and the values that must reach no log. */
  granted: string[];
  secrets: string[];
  /** Changes with the installed packages and programs, and with the granted variables. */
  fingerprint(options?: { packages: boolean }): string;
  close(): void;
}

export function ownNodeModules(skillDir: string): string | undefined {
  const root = realpathSync(skillDir);
  const folder = ["node_modules", "scripts/node_modules"].map((path) => join(root, path)).find(existsSync);
  return folder && isWithin(root, realpathSync(folder)) ? folder : undefined;
}

/** Where the skill's commands run: the sandbox, and the packages that they can use in it. */
export function openEnvironment(
  skill: Skill & { dir: string },
  runsDir: string,
  options: CoachOptions,
): Environment {
  const { config, trust, env = process.env, signal, onEvent } = options;
  const { hosts, variables } = config.sandbox;
  const key = variables.find((name) => keyVariables.includes(name));
  if (key)
    throw new CoachError(
      "input",
      `sandbox.variables names ${key}, but a provider's key goes to that provider only.`,
    );
  let dir: string | undefined;
  let neighbours: FileTree | undefined;
  let fingerprint: string | undefined;
  let kind: Sandbox["kind"] | null = null;

  async function install(): Promise<Installation> {
    dir = makeScratch();
    const { detectCapabilities } = await import("@skills-coach/capability-detector");
    const withoutKeys = Object.fromEntries(
      Object.entries(env).filter(([name]) => !credentialVariables.includes(name)),
    );
    return installDependencies(
      { skill, capabilities: await detectCapabilities(skill), dir },
      { env: withoutKeys, signal, onEvent },
    );
  }

  async function open() {
    const { pythonPath, nodeModules = ownNodeModules(skill.dir) } = config.execution.auto_install_deps
      ? await install()
      : {};
    const readable = [pythonPath, nodeModules].filter((folder) => folder !== undefined);
    const set: Record<string, string> = pythonPath ? { PYTHONPATH: pythonPath } : {};
    const sandbox = await openSandbox({
      trust,
      hosts,
      variables,
      env,
      readable,
      set,
      hidden: [skill.dir, runsDir],
    });
    kind = sandbox.kind;
    if (kind === "none")
      onEvent?.({
        type: "notice",
        message: "No sandbox works here. As --trust allows, commands run unconfined.",
      });
    return { sandbox, nodeModules };
  }

  let opening: ReturnType<typeof open> | undefined;
  const opened = () => (opening ??= open());
  return {
    sandbox: async () => (await opened()).sandbox,
    nodeModules: async () => (await opened()).nodeModules,
    neighbours: () => (neighbours ??= neighbourFiles(skill)),
    kind: () => kind,
    granted: variables.filter((name) => env[name]),
    secrets: knownSecrets(options),
    fingerprint({ packages } = { packages: true }) {
      const { auto_install_deps: installs } = config.execution;
      const own = packages && !installs && ownNodeModules(skill.dir);
      fingerprint ??= digest([
        fingerprintTools(env, own ? [own] : []),
        variables.map((name) => env[name]),
        installs,
      ]);
      return fingerprint;
    },
    close() {
      if (dir) rmSync(dir, { recursive: true, force: true });
    },
  };
}
