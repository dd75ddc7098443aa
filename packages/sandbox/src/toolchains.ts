import { existsSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { unique } from "@skills-coach/core";
import { isWithin } from "@skills-coach/skill-files";

export interface Toolchains {
  /** Folders that commands may read, beyond the system's own. */
  readable: string[];
  env: Record<string, string>;
}

/** Version managers, whose shims need the whole folder and the variable that names it. */
const managers: [folder: RegExp, variable: string][] = [
  [/^.*\/\.?pyenv(?=\/)/, "PYENV_ROOT"],
  [/^.*\/\.?rbenv(?=\/)/, "RBENV_ROOT"],
  [/^.*\/\.?asdf(?=\/)/, "ASDF_DATA_DIR"],
  [/^.*\/\.?volta(?=\/)/, "VOLTA_HOME"],
  [/^.*\/share\/mise(?=\/)/, "MISE_DATA_DIR"],
];

/** The install that a `bin` folder belongs to, such as nvm's Node, a conda or a virtual environment. */
function installOf(bin: string): string[] {
  if (basename(bin) !== "bin") return [];
  const prefix = dirname(bin);
  const parts = ["lib", "lib64", "libexec", "pyvenv.cfg"].map((part) => join(prefix, part));
  // A project's own `bin` has a `lib` beside it too, so an interpreter has to be there.
  const interpreters = ["node", "python3", "ruby"].map((name) => join(bin, name)).filter(existsSync);
  if (interpreters.length === 0) return [];
  const linked = interpreters.map((path) => dirname(realpathSync(path))).filter((real) => real !== bin);
  return [...parts, ...linked.flatMap((real) => [real, ...installOf(real)])];
}

/** Finds what has to stay visible, with the home folder hidden, for the programs on the PATH to work. */
export function findToolchains(host: NodeJS.ProcessEnv): Toolchains {
  const home = host.HOME ?? homedir();
  const holdsPrivateFiles = (folder: string) =>
    [home, tmpdir(), process.cwd()].some((own) => isWithin(folder, own));
  const path = unique([...(host.PATH ?? "").split(delimiter), dirname(process.execPath)]).filter(
    (folder) => isAbsolute(folder) && existsSync(folder) && !holdsPrivateFiles(folder),
  );
  const env: Record<string, string> = { PATH: path.join(delimiter), PYTHONUSERBASE: join(home, ".local") };
  const readable = [join(home, ".local/lib")];
  for (const folder of path) {
    readable.push(folder, ...installOf(folder));
    for (const [pattern, variable] of managers) {
      const root = pattern.exec(folder)?.[0];
      if (!root) continue;
      readable.push(root);
      env[variable] = root;
    }
  }
  if (host.PYENV_VERSION) env.PYENV_VERSION = host.PYENV_VERSION;
  return {
    readable: unique(readable).filter((folder) => existsSync(folder) && !holdsPrivateFiles(folder)),
    env,
  };
}
