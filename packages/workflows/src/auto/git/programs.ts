import { CoachError, clip, oneLine } from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";
import { execa } from "execa";

export interface Call {
  cwd?: string;
  input?: string;
  env?: NodeJS.ProcessEnv;
  /** What a failure is reported as, such as `git push`. */
  title?: string;
}

export type RunProgram = (file: string, args: readonly string[], call?: Call) => Promise<string>;

/** Git sets these for its hooks. Left in place, they would aim our commands at the maintainer's index. */
const checkoutVariables = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;

/** Runs the maintainer's own programs with nobody there to answer a question. A failure is an `outage`. */
export function programRunner(setting: {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  timeoutSeconds: number;
  signal?: AbortSignal;
}): RunProgram {
  const { env = process.env, timeoutSeconds, signal } = setting;
  const inherited = Object.entries(env).filter(([name]) => !checkoutVariables.test(name));
  const unattended = { ...Object.fromEntries(inherited), GIT_TERMINAL_PROMPT: "0", GH_PROMPT_DISABLED: "1" };

  return async (file, args, { cwd = setting.cwd, input = "", env: more, title = file } = {}) => {
    const child = execa(file, args, {
      cwd,
      input,
      env: { ...unattended, ...more },
      extendEnv: false,
      reject: false,
      // A group of its own, so that a stuck ssh or hook can be ended with it.
      detached: true,
    });
    const deadline = AbortSignal.timeout(timeoutSeconds * 1000);
    const stop = AbortSignal.any([deadline, ...(signal ? [signal] : [])]);
    const end = () => endGroup(child.pid);
    if (stop.aborted) end();
    stop.addEventListener("abort", end);
    const result = await child;
    stop.removeEventListener("abort", end);
    signal?.throwIfAborted();
    if (!result.failed) return result.stdout;
    if (result.code === "ENOENT") throw new CoachError("outage", `${file} is not on the PATH. Install it.`);
    const cause = deadline.aborted
      ? `it took more than ${timeoutSeconds} s.`
      : result.stderr || result.stdout || `exit code ${result.exitCode ?? result.signal}`;
    throw new CoachError("outage", `${title} failed: ${clip(oneLine(redact(cause)), 600)}`);
  };
}

function endGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, "SIGTERM");
  } catch {
    // It has ended already.
  }
}
