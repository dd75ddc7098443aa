import type { Loop } from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";

export interface Job {
  loop: Loop;
  title: string;
  /** In local time. */
  hour: number;
  /** Otherwise every day. */
  saturdaysOnly: boolean;
}

export const jobs: Job[] = [
  { loop: "improve", title: "Improve a skill", hour: 5, saturdaysOnly: false },
  { loop: "mine", title: "Mine sessions for skill ideas", hour: 6, saturdaysOnly: true },
  { loop: "generate", title: "Generate a skill", hour: 7, saturdaysOnly: false },
];

export function describeTime({ hour, saturdaysOnly }: Job): string {
  return `${saturdaysOnly ? "Saturdays" : "daily"} at 0${hour}:00`;
}

/** What the files of every scheduler are made from. */
export interface Setting {
  root: string;
  /** Tells this checkout's jobs from those of another with the same name. */
  id: string;
  env: NodeJS.ProcessEnv;
  home: string;
  /** The program and arguments that start Skills Coach on this machine. */
  command: string[];
  /** What a build machine installs Skills Coach from, as npm names it: a git address or a tarball. */
  source?: string;
  /** Options that every job is given. */
  args: string[];
  /** The variables that hold the named models' keys. */
  keys: string[];
  keysFile?: string;
}

export interface Scheduler {
  /** The paths of a job's files. */
  paths(job: Job, setting: Setting): string[];
  /** Their contents, in the same order. */
  render(job: Job, setting: Setting): string[];
  /** The commands that make the scheduler take up a job whose files are in place, and let go of it. */
  start(job: Job, setting: Setting): string[][];
  stop(job: Job, setting: Setting): string[][];
  /** A command that succeeds while the scheduler has the job. */
  probe(job: Job, setting: Setting): string[] | null;
}

export function commandOf({ loop }: Job, { command, root, args, keysFile }: Setting): string[] {
  return [...command, "auto", loop, "--repo", root, ...args, ...(keysFile ? ["--keys", keysFile] : [])];
}

/** Where programs, logs, settings and providers are, and how the network is reached. */
const carried =
  /^(PATH|LANG|XDG_\w+_HOME|CLAUDE_CONFIG_DIR|CODEX_HOME|OPENCLAW_STATE_DIR|GH_(CONFIG_DIR|HOST|REPO)|GIT_(SSH|SSH_COMMAND|CONFIG_GLOBAL|SSL_CAINFO)|GNUPGHOME|SSH_AUTH_SOCK|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|\w+_BASE_URL|(https?|no|all)_proxy|(HTTPS?|NO|ALL)_PROXY)$/;

const holdsSecret = (value: string) => /\/\/[^/]*@|:\/\/.*\?/.test(value) || redact(value) !== value;

const carriedOf = (env: NodeJS.ProcessEnv) =>
  Object.entries(env).flatMap(([name, value]): [string, string][] =>
    value && carried.test(name) ? [[name, value]] : [],
  );

/** A scheduler gives a job next to no environment, so it gets this much of the shell's, secrets apart. */
export function environmentOf({ env }: Pick<Setting, "env">): [name: string, value: string][] {
  return carriedOf(env).filter(([, value]) => !holdsSecret(value));
}

/** The variables that a job needs, but that can't be written into its files. */
export function withheldVariables(env: NodeJS.ProcessEnv): string[] {
  return carriedOf(env).flatMap(([name, value]) => (holdsSecret(value) ? name : []));
}
