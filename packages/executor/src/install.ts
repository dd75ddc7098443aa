import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Capabilities,
  clip,
  oneLine,
  parseJsonInput,
  type Skill,
  type StageContext,
  unique,
} from "@skills-coach/core";
import { decode, markdownFiles, textOf } from "@skills-coach/skill-files";
import * as z from "zod";

export interface Installation {
  pythonPath?: string;
  nodeModules?: string;
}

// Only names and versions from the registry: a URL, a path or an option could run the skill's own code.
const pythonRequirement =
  /^(?!.*\.(?:whl|zip|gz)$)[a-z\d][\w.-]*(\[[\w,-]+\])?\s*([<>=!~]=?[\w.*,<>=!~ ]+)?$/i;
const nodeRequirement = /^(?!.*\.(?:tgz|tar|gz)$)(@[\w.-]+\/)?[a-z\d][\w.-]*(@[\w^~<>=*][\w.^~<>=*| -]*)?$/i;

const manifestSchema = z.object({ dependencies: z.record(z.string(), z.string()).default({}) });

function declaredPackages(skill: Skill, capabilities: Capabilities) {
  const read = (name: RegExp) => [...skill.files].filter(([path]) => name.test(path));
  const lines = read(/(^|\/)requirements\.txt$/).flatMap(([, file]) => decode(file.content).split("\n"));
  const pypi = lines.map((line) => line.replace(/[#;].*/, "").trim());
  const npm = read(/^(scripts\/)?package\.json$/).flatMap(([path, file]) => {
    const { dependencies } = parseJsonInput(manifestSchema, decode(file.content), path);
    return Object.entries(dependencies).map(([name, version]) => `${name}@${version}`);
  });
  const needs = capabilities.scripts.flatMap(({ role, dependencies }) =>
    role === "test" ? [] : dependencies,
  );
  const prose = [...markdownFiles(skill).values()].map(({ text }) => text).join("\n");
  const inline = capabilities.scripts.map(
    ({ path }) => /^# \/\/\/ script[\s\S]*?^# \/\/\//m.exec(textOf(skill.files, path))?.[0] ?? "",
  );
  const told =
    [...(prose.match(/(?:pip3? install|uv add|--with) .*/g) ?? []), ...inline]
      .join(" ")
      .match(/\w[\w.-]*/g) ?? [];
  const fold = (name: string) => name.toLowerCase().replaceAll("_", "-");
  for (const { module, package: known, ecosystem, optional } of needs) {
    // A module of an unknown package is installed only by a name that the skill gives.
    const name =
      known ?? (ecosystem === "system" ? undefined : told.find((word) => fold(word) === fold(module)));
    const list = ecosystem === "npm" ? npm : pypi;
    if (!name || (optional && !fold(prose).includes(fold(name)))) continue;
    if (!list.some((listed) => listed.startsWith(`${name}@`))) list.push(name);
  }
  return {
    pypi: unique(pypi).filter((requirement) => pythonRequirement.test(requirement)),
    npm: unique(npm).filter((requirement) => nodeRequirement.test(requirement)),
  };
}

/**
 * Installs the packages that a skill declares, or plainly imports, into `dir`. This needs the network, so it is outside the
 * sandbox, and therefore runs nothing of the packages: only wheels, and no install scripts.
 */
export async function installDependencies(
  input: { skill: Skill; capabilities: Capabilities; dir: string },
  deps: { env: NodeJS.ProcessEnv } & StageContext,
): Promise<Installation> {
  const { pypi, npm } = declaredPackages(input.skill, input.capabilities);
  const { execa } = await import("execa");

  async function install(
    file: string,
    args: string[],
    packages: string[],
    into: string,
  ): Promise<string | undefined> {
    if (packages.length === 0) return undefined;
    const options = {
      cwd: input.dir,
      env: deps.env,
      extendEnv: false,
      timeout: 600_000,
      cancelSignal: deps.signal,
    };
    const { failed, stderr, originalMessage } = await execa(file, [...args, ...packages], {
      ...options,
      reject: false,
    });
    deps.signal?.throwIfAborted();
    // One bad name makes the installer refuse them all.
    if (failed && packages.length > 1) {
      let folder: string | undefined;
      for (const name of packages) folder = (await install(file, args, [name], into)) ?? folder;
      return folder;
    }
    const cause = clip(oneLine(stderr || (originalMessage ?? "")), 300);
    const message = failed
      ? `Could not install ${packages.join(", ")}: ${cause}`
      : `Installed ${packages.join(", ")} for this run.`;
    deps.onEvent?.({ type: "notice", message });
    return failed ? undefined : join(input.dir, into);
  }

  writeFileSync(join(input.dir, "package.json"), "{}");
  return {
    pythonPath: await install(
      "python3",
      ["-m", "pip", "install", "--only-binary", ":all:", "--target", "python"],
      pypi,
      "python",
    ),
    nodeModules: await install(
      "npm",
      ["install", "--ignore-scripts", "--no-audit", "--prefix", "."],
      npm,
      "node_modules",
    ),
  };
}
