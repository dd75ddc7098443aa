import { isBuiltin } from "node:module";
import { posix } from "node:path";
import type { Dependency, Language, Skill } from "@skills-coach/core";
import { levelOf } from "@skills-coach/skill-files";
import type { Analysis } from "./analysis.js";
import { pypiName } from "./python/package-names.js";
import { isStandardLibrary } from "./python/standard-library.js";

type Analyzed = Analysis & { language: Language };

const argumentLibraries =
  /^(fire|docopt|optparse|getopt|absl|hydra|streamlit|unittest|pytest|runpy|fileinput|tyro|cyclopts|pydantic_settings|meow|cac|sade|zx|@oclif\/core)$/;

const projectModule =
  /^(app|src|libs?|core|common|shared|utils?|helpers?|config|settings|models|tools|scripts|main|api|client|constants)$/;

function npmName(specifier: string): string | undefined {
  if (isBuiltin(specifier) || /^([./#~$]|@\/|\w+:|bun$)/.test(specifier)) return undefined;
  return /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0];
}

/** Tells each script's third-party imports from the standard library and from the skill's own modules. */
export function resolveImports(skill: Skill, analyses: ReadonlyMap<string, Analyzed>) {
  const pythonFiles = [...skill.files.keys()].filter((path) => path.endsWith(".py"));
  const ownModules = new Set(pythonFiles.flatMap((path) => path.slice(0, -3).split("/")));
  const ownPrograms = new Set([...skill.files.keys()].map((path) => posix.basename(path)));
  const running = [...analyses].filter(([path]) => levelOf(path) !== "test");
  const readsArguments = new Set(
    running
      .filter(([, { parser }]) => parser !== "none")
      .flatMap(([path]) => path.replace(/\.\w+$/, "").split("/")),
  );
  const changesImportPath = running.some(([, analysis]) => analysis.changesImportPath);

  function identify(module: string, language: Language): Omit<Dependency, "optional" | "line"> | undefined {
    if (language === "shell") {
      return ownPrograms.has(module) ? undefined : { module, package: null, ecosystem: "system" };
    }
    if (language !== "python") {
      const name = npmName(module);
      return name ? { module: name, package: name, ecosystem: "npm" } : undefined;
    }
    const top = module.split(".")[0] ?? "";
    if (top === "" || top === "skills" || isStandardLibrary(top) || ownModules.has(top)) return undefined;
    const name = pypiName(module);
    const mayBeLocal = name === null && (changesImportPath || projectModule.test(top));
    return { module: top, package: name, ecosystem: mayBeLocal ? "unknown" : "pypi" };
  }

  return ({ imports, language }: Analyzed) => {
    const found = imports.flatMap(({ module, optional, line }) => {
      const dependency = identify(module, language);
      return dependency ? [{ ...dependency, optional, line }] : [];
    });
    const dependencies = [...Map.groupBy(found, ({ module }) => module).values()].flatMap((uses) => {
      // One guarded import shows that the script expects to run without the module.
      const use = uses.find(({ optional }) => optional) ?? uses[0];
      return use ? [use] : [];
    });
    const othersMayReadArguments =
      dependencies.some((dependency) => dependency.ecosystem !== "system" && dependency.package === null) ||
      imports.some(
        ({ module }) =>
          argumentLibraries.test(module.split(".")[0] ?? "") ||
          module.split(/[./]/).some((part) => readsArguments.has(part)),
      );
    return { dependencies, othersMayReadArguments };
  };
}
