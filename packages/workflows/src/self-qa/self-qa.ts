import { accessSync, appendFileSync, constants, existsSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, type SelfTestFindings, type SelfTestResult, type Spend } from "@skills-coach/core";
import { selfTestLog } from "@skills-coach/report/self-qa";
import { inWorkspace } from "@skills-coach/sandbox";
import {
  clawhub,
  createInstaller,
  findBotlearnKey,
  modelJudge,
  type PostOutcome,
  postToBotlearn,
  requiredSkills,
  selfTest,
} from "@skills-coach/self-qa";
import { openBudget } from "../spending.js";
import { connectAgent } from "./connect-agent.js";
import { connectJudge } from "./connect-judge.js";
import { answersOf } from "./estimate.js";
import { createMask, homeOf } from "./keys.js";
import type { SelfQaOptions } from "./options.js";
import { planSelfQa } from "./plan.js";
import { skillsOf } from "./skill-places.js";

export interface SelfQaOutcome extends SelfTestResult {
  logFile: string;
  spend: Spend;
  /** Null unless posting was allowed. */
  post: PostOutcome | null;
}

/** A finding's message may quote the skill, and these words go into the agent's memory. So only its rule is named. */
async function vet(dir: string): Promise<string[]> {
  const { findings } = await (await import("../check/index.js")).checkSkill(dir);
  return findings
    .filter(({ severity, group }) => severity === "error" || (group === "safety" && severity === "warning"))
    .map(({ rule, file, line }) => `${rule} at ${file}:${line}`);
}

function localTime(): string {
  const now = new Date();
  const shifted = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}

/** One write in append mode, so that the entries of two runs never mix. */
function append(file: string, entry: string): void {
  const gap = statSync(file, { throwIfNoEntry: false })?.size ? "\n" : "";
  appendFileSync(file, gap + entry);
}

const nothingRun: SelfTestFindings = {
  ...{ tasks: [], passed: 0, average: null, skills: [], installed: [], insights: [] },
  ...{ selfCorrected: false, stopped: null },
};

/**
 * Tests the workspace's agent, keeps the suggested skills that prove to help, and logs the run however it ends.
 * A run that breaks off resolves too, with the reason in `stopped`. One that can't start is logged and rejects.
 */
export async function selfQa(options: SelfQaOptions, plan = planSelfQa(options)): Promise<SelfQaOutcome> {
  const { env = process.env, signal, onEvent, confirm } = options;
  const { workspace, domain, threshold, models } = plan;
  const time = localTime();
  const today = time.slice(0, 10);
  const memory = join(workspace, "memory");
  const logFile = join(memory, `qa-eval-${today}.md`);
  // Nothing is spent on a run that could not be logged.
  mkdirSync(memory, { recursive: true });
  accessSync(existsSync(logFile) ? logFile : memory, constants.W_OK);

  const botlearnKey = findBotlearnKey(workspace, homeOf(options));
  const mask = createMask(options, botlearnKey ? [botlearnKey] : []);
  const budget = openBudget(options, answersOf(plan)[1]);

  function logged(findings: SelfTestFindings): SelfTestResult {
    const agent =
      models.agent === models.agentModel ? models.agent : `${models.agent} on ${models.agentModel}`;
    const result = {
      version: 1 as const,
      time,
      domain,
      agent,
      judge: plan.judgeModel,
      threshold,
      ...findings,
    };
    append(logFile, selfTestLog(result));
    return result;
  }

  async function connect() {
    const judge = modelJudge(budget.meter(await connectJudge(plan, options)), { threshold, signal });
    const skills = skillsOf(plan, options);
    return { judge, skills, answer: await connectAgent(plan, options, { budget, skills, mask, today }) };
  }

  const { judge, skills, answer } = await connect().catch((error) => {
    logged({ ...nothingRun, stopped: mask(messageOf(error)) });
    throw error;
  });
  // Asked before the run, so that a skill that the judge named can't turn posting on.
  const hasBotlearn = skills.has("botlearn");
  const result = await inWorkspace(new Map(), async (staging) => {
    const registry = clawhub({ staging, url: options.registry, env, signal });
    const installer = createInstaller({ registry, workspace: skills, vet, confirm, mask });
    const input = { ...plan, required: requiredSkills(plan.identity) };
    return logged(await selfTest(input, { answer, judge, installer, mask, signal, onEvent }));
  });
  const post = options.post
    ? await postToBotlearn(result, { workspace, installed: hasBotlearn, key: botlearnKey, mask })
    : null;
  return { ...result, logFile, spend: budget.spend(), post };
}
