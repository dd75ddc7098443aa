import { posix } from "node:path";
import { type Attempt, escapeRegExp, findStackTrace, type Script, type Skill } from "@skills-coach/core";
import { exists, textOf } from "@skills-coach/skill-files";
import { orderlyStop } from "./orderly-stop.js";
import { noNetwork, notFound } from "./output-signs.js";

interface Obstacle {
  rootCause: string;
  fix: string;
}

const noKey =
  /api[ _-]?keys?\b|credentials?\b|\b(access|auth|api)[ _-]?token\b|not (logged in|authenticated)/i;
const noPackage =
  /No module named '?([\w.]+)|Cannot find (?:package|module) '([^./][^']*)'|([\w.+-]+): (?:command )?not found|env: .([\w.-]+).: No such file|(?:pip3?|npm) install (?:-[^r\s]\S* )*([\w@][\w@/.-]*)/;

/** Code for a later Python or Node, or for another version of a package, fails in these ways. */
const otherVersion =
  /SyntaxError: f-string|requires? (?:Python|Node)|cannot import name .* \(\/.*\/(?:python3[\d.]*|site-packages)\/|AttributeError: module '\w+' has no attribute|ERR_UNKNOWN_(?:FILE_EXTENSION|BUILTIN_MODULE)|node: bad option/i;
/** A script with these in it may wait, by design, for the network, a client or a person. */
const mayWait =
  /\b(?:npm|npx|pip3?|curl|wget|fetch|requests|urllib|httpx|socket|serve_forever|listen|uvicorn|watch|subprocess|child_process)\b|https?:\/\//;
const wrongArguments = /unrecognized arguments|invalid choice|Unknown option|No such option/;

function missingPackage(output: string, skill: Skill): string | undefined {
  const name = noPackage.exec(output)?.slice(1).find(Boolean);
  const top = name?.split(".")[0];
  // A module may be any folder on the way to a Python file. A program is a file.
  const isOwn = [...skill.files.keys()].some((path) =>
    path.endsWith(".py")
      ? path
          .slice(0, -3)
          .split("/")
          .includes(top ?? "")
      : posix.basename(path) === name,
  );
  const isDeclared = new RegExp(`install\\b.*\\b${escapeRegExp(top ?? "")}\\b(?![./])`).test(skill.body);
  return isOwn && !isDeclared ? undefined : name;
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
  if (wrongArguments.test(stderr) && !task.filled) return undefined;

  const name = missingPackage(output, skill);
  if (name) {
    return {
      rootCause: `${name} is not installed here.`,
      fix: "Install it, or set execution.auto_install_deps to install what the skill declares.",
    };
  }
  if (otherVersion.test(output))
    return {
      rootCause: "It needs another version of its interpreter or of a package.",
      fix: "Put that version on the PATH.",
    };
  if (/EOFError|\/dev\/tty|not a tty|Inappropriate ioctl/i.test(output))
    return {
      rootCause: "It asks a person at a terminal.",
      fix: "Document a way to run it with no questions.",
    };
  if (rollout.status === "timeout" && script && mayWait.test(textOf(skill.files, script.path)))
    return {
      rootCause: "It did not end in time, and may wait for the network or serve until it is stopped.",
      fix: "Name the hosts that it needs under sandbox.hosts, or raise execution.timeout_per_command.",
    };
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
  return orderlyStop(attempt, output, skill);
}
