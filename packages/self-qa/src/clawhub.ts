import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CoachError, clip, oneLine, parseJsonInput } from "@skills-coach/core";
import { execa } from "execa";
import * as z from "zod";
import { parseSkillId, slugOf } from "./skill-id.js";

export interface Download {
  dir: string;
  /** What clawhub wrote about it in its lock file. */
  lockEntry: unknown;
}

/** Both reject with an `outage` whose message is the reason to pass the skill over. */
export interface Registry {
  lookUp(id: string): Promise<void>;
  /** Looks the id up too, and downloads only a skill that exists and is not flagged. */
  install(id: string): Promise<Download>;
}

export const lockFile = ".clawhub/lock.json";
export const lockSchema = z.looseObject({ version: z.literal(1), skills: z.record(z.string(), z.unknown()) });

const passedOn = /^(PATH|(https?|no)_proxy|NODE_EXTRA_CA_CERTS|CLAWD?HUB_(REGISTRY|SITE))$/i;

interface Options {
  /** An empty folder outside the workspace. */
  staging: string;
  url?: string;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

/** The clawhub CLI, with a home of its own: it would send the user's stored token to any registry that it is given. */
export function clawhub({ staging, url, env, signal }: Options): Registry {
  const environment = {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => passedOn.test(name))),
    ...{ HOME: staging, CLAWHUB_CONFIG_PATH: join(staging, "clawhub.json"), NO_COLOR: "1" },
  };
  const refusal = (reason: string) => new CoachError("outage", reason);

  async function run(workdir: string, ...args: string[]) {
    const flags = [...(url ? [`--registry=${url}`] : []), "--workdir", workdir, "--no-input"];
    const result = await execa("clawhub", [...flags, ...args], {
      ...{ cwd: staging, env: environment, extendEnv: false, stdin: "ignore", reject: false },
      ...{ timeout: 120_000, cancelSignal: signal },
    });
    signal?.throwIfAborted();
    if (result.code === "ENOENT") throw refusal("clawhub is not on the PATH (npm install -g clawhub)");
    const lastWords = result.stderr
      .trim()
      .split("\n")
      .at(-1)
      ?.replace(/^Error: /, "");
    const cause = result.timedOut ? "no answer in two minutes" : clip(oneLine(lastWords ?? ""), 300);
    return { stdout: result.stdout, failed: result.failed, cause };
  }

  /** Judges often make up a name for a skill that exists. These are only shown: nobody asked for them. */
  async function nearest(id: string): Promise<string> {
    const { stdout } = await run(staging, "search", slugOf(id), "--limit", "3");
    const ids = [...stdout.matchAll(/^(\S+)(?: v\S+)? {2}/gm)].flatMap(
      ([, slug]) => parseSkillId(slug ?? "") ?? [],
    );
    return ids.length > 0 ? ` (a search finds ${ids.slice(0, 3).join(", ")})` : "";
  }

  async function reasonFor(id: string, cause: string): Promise<string> {
    if (/not found|\b404\b/i.test(cause)) return `the registry has no such skill${await nearest(id)}`;
    const flag = /malware|suspicious/.exec(cause)?.[0];
    return flag ? `the registry flags it as ${flag}` : `clawhub failed: ${cause}`;
  }

  return {
    async lookUp(id) {
      const { failed, cause } = await run(staging, "inspect", id);
      if (failed) throw refusal(await reasonFor(id, cause));
    },
    async install(id) {
      const workdir = mkdtempSync(join(staging, "install-"));
      // Never with --force, which also accepts what the registry flags.
      const { failed, cause } = await run(workdir, "install", id);
      if (failed) throw refusal(await reasonFor(id, cause));
      const lock = parseJsonInput(
        lockSchema,
        readFileSync(join(workdir, lockFile), "utf8"),
        "clawhub's lock file",
      );
      return { dir: join(workdir, "skills", id), lockEntry: lock.skills[id] };
    },
  };
}
