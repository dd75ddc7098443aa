import type { Loop } from "@skills-coach/core";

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
  /** The version that a build machine installs. */
  version: string;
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

/** A scheduler gives a job next to no environment. These say where programs and logs are, and none is a secret. */
export function environmentOf({ env }: Setting): [name: string, value: string][] {
  const names = [
    "PATH",
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "OPENCLAW_STATE_DIR",
    "GH_CONFIG_DIR",
    "GH_HOST",
    "GH_REPO",
    "SKILLS_COACH_BASE_URL",
  ];
  return names.flatMap((name): [string, string][] => (env[name] ? [[name, env[name]]] : []));
}
