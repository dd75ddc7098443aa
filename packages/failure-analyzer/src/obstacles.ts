import { posix } from "node:path";
import { type Attempt, findStackTrace, type Script, type Skill } from "@skills-coach/core";
import { exists } from "@skills-coach/skill-files";

export interface Obstacle {
  rootCause: string;
  fix: string;
}

const noNetwork =
  /name resolution|Name or service not known|nodename nor servname|\bENOTFOUND|EAI_AGAIN|E(CONNREFUSED|NETUNREACH)|Network is unreachable|Could not resolve host|Connection refused|Max retries exceeded|ConnectionError|urlopen error|fetch failed|Blocked by the sandbox/i;
const noKey =
  /api[ _-]?keys?\b|credentials?\b|\b(access|auth|api)[ _-]?token\b|not (logged in|authenticated)/i;
const noPackage =
  /No module named '?([\w.]+)|Cannot find (?:package|module) '([^./][^']*)'|([\w.+-]+): (?:command )?not found|env: .([\w.-]+).: No such file|(?:pip3?|npm) install ([\w@/.-]+)/;
const notFound =
  /No such file|not found|(does not|doesn't|not) exist|ENOENT|not a (valid )?(file|directory)|cannot (find|open|read)|can't open|no \S+( \S+){0,3} found|missing/i;

function missingPackage(output: string, skill: Skill): string | undefined {
  const name = noPackage.exec(output)?.slice(1).find(Boolean);
  const top = name?.split(".")[0];
  const modules = [...skill.files.keys()].filter((path) => /\.py$|^[^.]*$|\.sh$/.test(path));
  const isOwn = modules.some((path) =>
    path
      .replace(/\.py$/, "")
      .split("/")
      .includes(top ?? ""),
  );
  return isOwn ? undefined : name;
}

/** The paths in a command that stand for the user's own files. */
function absentInputs({ task }: Attempt, skill: Skill): string[] {
  const words = (task.command ?? "").split(/[\s=]+/).map((word) => word.replace(/^["']|["']$/g, ""));
  return words.filter((word) => {
    const path = posix.normalize(word).replace(/\/$/, "");
    const isPath = /^[^-].*(\/|\.[a-z]\w{0,5}$)/i.test(word) && !word.includes("://");
    return isPath && !word.startsWith("probe-input") && !exists(skill, path) && !task.files.has(path);
  });
}

/** Whether a file that was not found lies above the skill's folder, which is the workspace. */
function leavesSkill(output: string): boolean {
  const lines = output.split("\n").filter((line) => /No such file|ENOENT|Cannot find module/.test(line));
  const paths = lines.flatMap((line) => line.match(/(?<![\w./-])[\w.][\w./-]*\.\.\/[\w./-]+/g) ?? []);
  return paths.some((path) => posix.normalize(path).startsWith("../"));
}

/** The one line of a command that exits with 0 and says only that it could not do its work. */
export function printedError({ task, rollout }: Attempt): string | undefined {
  const lines = `${rollout.answer}\n${rollout.stderr}`.split("\n").filter((line) => line.trim());
  if (task.origin === "probe" || lines.length > 3) return undefined;
  const refusal =
    /^\W{0,4}(?:error|fatal)\b[:\]]|\b(?:file|directory|folder|path)\b.{0,80}\b(?:not found|does not exist)|No such file/i;
  return lines.find((line) => refusal.test(line));
}

/** What this machine lacks for a failed command, when that and not the skill is why it failed. */
export function findObstacle(
  attempt: Attempt,
  skill: Skill,
  script: Script | undefined,
): Obstacle | undefined {
  const { task, rollout } = attempt;
  // A usage text lists every flag, so it would mention keys and files that played no part.
  const stderr = rollout.stderr.replace(/^usage:[\s\S]*?(?=^\S+( \S+)?: error:)/m, "");
  const output = `${rollout.answer.slice(-4000)}\n${stderr.slice(-8000)}`;
  if (/unrecognized arguments|invalid choice|Unknown option|No such option/.test(stderr)) return undefined;

  const name = missingPackage(output, skill);
  if (name) {
    return {
      rootCause: `${name} is not installed here.`,
      fix: "Install it, or set execution.auto_install_deps to install what the skill declares.",
    };
  }
  if (noNetwork.test(output)) {
    return {
      rootCause: "It needs the network, which the sandbox closes.",
      fix: "Name the hosts that it needs under sandbox.hosts.",
    };
  }
  const variable = script?.environment.find((variable) => output.includes(variable));
  if (variable || noKey.test(output)) {
    return {
      rootCause: `It needs ${variable ?? "a key"}, which the sandbox withholds.`,
      fix: "Name the variable under sandbox.variables.",
    };
  }
  if (/Read-only file system|EROFS/.test(output)) {
    return {
      rootCause: "It writes outside its workspace, which the sandbox forbids.",
      fix: "Have it write under the working folder.",
    };
  }
  if (leavesSkill(output))
    return {
      rootCause: "It uses files outside the skill, which are not copied with it.",
      fix: "Copy those files into the skill.",
    };
  const absent = absentInputs(attempt, skill);
  const named = absent.some((path) => output.includes(posix.basename(path)));
  const program = /No such file or directory: '([\w-]+)'|spawn(?:Sync)? ([\w-]+) ENOENT/
    .exec(output)
    ?.slice(1)
    .find(Boolean);
  if (program && !named) return { rootCause: `${program} is not here.`, fix: "Install or provide it." };
  // A script that looks for a project's files by itself says so without crashing.
  const looksForFiles = absent.length > 0 || (!findStackTrace(stderr) && /\bno \S+ found/i.test(output));
  if (named || (looksForFiles && task.origin !== "probe" && notFound.test(output))) {
    return {
      rootCause: "It works on files that the user brings.",
      fix: "Write the tasks out with `tasks --out`, put such files in the task's workspace/, and pass them with --tasks.",
    };
  }
}
