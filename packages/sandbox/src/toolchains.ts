import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { unique } from "@skills-coach/core";
import { isWithin } from "@skills-coach/skill-files";

export interface Toolchains {
  /** Files and folders that commands may read, beyond the system's own. */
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

const interpretersIn = (bin: string) =>
  ["node", "python3", "ruby"].map((name) => join(bin, name)).filter(existsSync);

/** The folders in which the interpreters that are linked from here really lie. */
const linkedFrom = (bin: string) =>
  interpretersIn(bin)
    .map((path) => dirname(realpathSync(path)))
    .filter((real) => real !== bin);

/** The install that a `bin` folder belongs to, such as nvm's Node, a conda or a virtual environment. */
function installOf(bin: string): string[] {
  // A project's own `bin` has a `lib` beside it too, so an interpreter has to be there.
  if (basename(bin) !== "bin" || interpretersIn(bin).length === 0) return [];
  const parts = ["lib", "lib64", "libexec", "pyvenv.cfg"].map((part) => join(dirname(bin), part));
  return [...parts, ...linkedFrom(bin).flatMap((real) => [real, ...installOf(real)])];
}

export function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** Where Python and Node keep the packages of an install. */
export function packageFoldersOf(prefix: string): string[] {
  const pythons = entriesOf(join(prefix, "lib")).filter((path) => /\/python3[\d.]*$/.test(path));
  const folders = pythons.flatMap((path) => [join(path, "site-packages"), join(path, "dist-packages")]);
  return [...folders, join(prefix, "lib/node_modules")].filter(existsSync);
}

/** A compiled program, or the stub that pip writes for one. The user's own scripts may hold anything. */
function isInstalledProgram(path: string): boolean {
  let descriptor: number | undefined;
  try {
    const stats = statSync(path);
    if (!stats.isFile() || !(stats.mode & 0o100)) return false;
    descriptor = openSync(path, "r");
    const start = Buffer.alloc(400);
    const text = start.toString("latin1", 0, readSync(descriptor, start));
    return (
      text.includes("\0") || (stats.size < start.length && /^#!.*python[\s\S]*sys\.argv\[0\] =/.test(text))
    );
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Finds what has to stay visible, with the home folder hidden, for the programs on the PATH to work. */
export function findToolchains(host: NodeJS.ProcessEnv): Toolchains {
  const home = host.HOME ?? homedir();
  const userBase = join(home, ".local");
  const holdsPrivateFiles = (folder: string) =>
    [home, tmpdir(), process.cwd()].some((own) => isWithin(folder, own));
  const isPersonal = (folder: string) =>
    isWithin(home, folder) &&
    !managers.some(([pattern]) => pattern.test(folder)) &&
    ([home, userBase].includes(dirname(folder)) || installOf(folder).length === 0);
  const given = [...(host.PATH ?? "").split(delimiter), dirname(process.execPath)].filter(
    (folder) => isAbsolute(folder) && existsSync(folder) && !holdsPrivateFiles(folder),
  );
  // An interpreter finds its library only when it is started from its own folder.
  const path = unique(
    given.flatMap((folder) => (isPersonal(folder) ? [...linkedFrom(folder), folder] : folder)),
  );

  const env: Record<string, string> = { PATH: path.join(delimiter), PYTHONUSERBASE: userBase };
  const readable = packageFoldersOf(userBase);
  for (const folder of path) {
    readable.push(
      ...(isPersonal(folder) ? entriesOf(folder).filter(isInstalledProgram) : [folder, ...installOf(folder)]),
    );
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
