import { parseInput } from "@skills-coach/core";
import * as z from "zod";
import type { CoachOptions } from "../options.js";

export interface SelfQaOptions
  extends Pick<CoachOptions, "config" | "trust" | "providerUrl" | "env" | "signal" | "onEvent"> {
  /** The agent's workspace. */
  path: string;
  domain?: string;
  /** The ids to run, in place of a selection. */
  tasks?: readonly string[];
  maxTasks?: number;
  rounds?: number;
  threshold?: number;
  timeoutSeconds?: number;
  judgeModel?: string;
  /** A file of tasks to use in place of the built-in ones. */
  catalog?: string;
  /** The registry that clawhub installs from. */
  registry?: string;
  /** False takes the agent off the web. */
  web?: boolean;
  /** The user allows a post to BotLearn. */
  post?: boolean;
  /** In place of the key in the environment or in a file. */
  openRouterKey?: string;
  /** Asked for each install past the third. Without it, the answer is no. */
  confirm?(question: string): Promise<boolean>;
}

const number = z.coerce.number({ error: "must be a number" });
const wholeUpTo = (most: number) => number.int("must be a whole number").min(1).max(most);
const text = z.string().trim().min(1);

/** An option beats its variable, which beats the default. */
export function settingsOf(options: SelfQaOptions) {
  const { env = process.env } = options;
  function read<T>(schema: z.ZodType<T>, given: unknown, flag: string, variable: string): T | undefined {
    if (given !== undefined) return parseInput(schema, given, flag);
    const value = env[variable]?.trim();
    return value ? parseInput(schema, value, `${variable}=${value}`) : undefined;
  }
  const domain = read(text.toLowerCase(), options.domain, "--domain", "QA_DOMAIN");
  return {
    domain: domain === "auto" || domain === "auto-detect" ? undefined : domain,
    maxTasks: read(wholeUpTo(1000), options.maxTasks, "--max-tasks", "QA_MAX_TASKS") ?? 5,
    rounds: read(wholeUpTo(20), options.rounds, "--rounds", "QA_MAX_ROUNDS") ?? 3,
    threshold: read(number.min(0).max(100), options.threshold, "--threshold", "QA_PASS_THRESHOLD") ?? 70,
    timeoutSeconds: parseInput(number.positive().max(86_400), options.timeoutSeconds ?? 90, "--timeout"),
    judgeModel: read(text, options.judgeModel, "--judge-model", "QA_JUDGE_MODEL") ?? "openai/gpt-4o-mini",
  };
}
