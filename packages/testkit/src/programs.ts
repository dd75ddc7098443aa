import { spawnSync } from "node:child_process";
import { test } from "vitest";

/** CI installs everything, so there a missing program fails the tests that need it. */
const works = (file: string, ...args: string[]) =>
  Boolean(process.env.CI) || spawnSync(file, args).status === 0;

export const hasPython = works("python3", "--version");
export const hasSandbox =
  process.platform === "darwin" || works("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true");

/** A test that runs commands. It is skipped where no sandbox works. */
export const sandboxTest: ReturnType<typeof test.runIf> = test.runIf(hasSandbox);
