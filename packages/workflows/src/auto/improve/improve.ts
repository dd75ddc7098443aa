import { CoachError, type ImproveRun, isCoachError, type Turn } from "@skills-coach/core";
import { turnSummary } from "@skills-coach/report/auto";
import { type ImprovementState, improvementState } from "../files/state.js";
import { addToSummary, places } from "../files/store.js";
import { resetWorktree } from "../git/commit.js";
import { canDeliver, deliver, withdraw } from "../git/delivery.js";
import { inLoop, type Workplace } from "../loop.js";
import type { AutoOptions } from "../options.js";
import { listSkills, type RepoSkill } from "../skills.js";
import { inTurnOrder, namedSkill, reasonToPass, withoutExcluded } from "./rotation.js";
import { takeTurn } from "./turn.js";

export interface ImproveOptions extends AutoOptions {
  /** This skill, out of turn. */
  skill?: string;
  /** A turn for every skill, under one cap. */
  all?: boolean;
}

type Undelivered = NonNullable<ImprovementState["undelivered"]>;

function newTurn(skill: string): Turn {
  return {
    ...{ skill, outcome: "failed", reason: "" },
    ...{ score: null, scoreAfter: null, errorFindings: null, branch: null, url: null, runDir: null },
  };
}

/** Fills in the turn. After a failure the commit stays in the state, for the next run. */
async function send(turn: Turn, change: Undelivered, workplace: Workplace): Promise<void> {
  turn.branch = change.branch;
  try {
    turn.url = await deliver(workplace, change);
  } catch (error) {
    if (!isCoachError(error)) throw error;
    return void Object.assign(turn, { outcome: "undelivered", reason: error.message });
  }
  Object.assign(turn, { outcome: "proposed", reason: `${change.title}.` });
  improvementState.update(workplace.repository, (state) => {
    state.undelivered = undefined;
    state.proposed[change.skill] = { hash: change.hash, where: turn.url ?? change.branch };
  });
}

/** A change that an earlier run could not deliver gets one more try, so that it can't hold up the rest for good. */
async function resend(change: Undelivered, workplace: Workplace): Promise<Turn> {
  const turn = newTurn(change.skill);
  if (workplace.options.dryRun)
    return { ...turn, outcome: "planned", reason: "The change that an earlier run left would be sent." };
  await send(turn, change, workplace);
  if (turn.outcome === "proposed") return turn;
  await withdraw(workplace, change).catch((error) => {
    if (!isCoachError(error)) throw error;
    workplace.notice(`${change.branch} may be left on the remote. ${error.message}`);
  });
  improvementState.update(workplace.repository, (state) => {
    state.undelivered = undefined;
  });
  return {
    ...turn,
    branch: null,
    reason: `${turn.reason} That was the second try, so the change is dropped.`,
  };
}

/** `index` is the skill's place in the rotation, or -1 for a turn that leaves the rotation alone. */
async function giveTurn(skill: RepoSkill, index: number, workplace: Workplace) {
  const { repository, options } = workplace;
  const save = (change: (state: ImprovementState) => void) =>
    options.dryRun || improvementState.update(repository, change);
  const turn = newTurn(skill.path);
  if (index >= 0) {
    save((state) => {
      // Saved first, so that a skill that brings the run down twice is then passed.
      state.unfinished = state.unfinished === skill.path ? undefined : skill.path;
      Object.assign(state, { last_skill: skill.path, last_skill_index: index });
    });
  }
  let change: Undelivered | undefined;
  try {
    change = await takeTurn(turn, skill, workplace);
  } catch (error) {
    if (!isCoachError(error)) throw error;
    turn.reason = error.message;
    // What is wrong with the model or the machine is wrong for every skill.
    if (isCoachError(error, "outage", "model", "sandbox")) return { turn, halts: true };
  }
  save((state) => Object.assign(state, { undelivered: change }, index >= 0 && { unfinished: undefined }));
  if (change) await send(turn, change, workplace);
  return { turn, halts: turn.outcome === "undelivered" || workplace.budget.shareUsed() >= 1 };
}

/** Writes a turn to the history and the summary, and gives the summary's path. */
function record(turn: Turn, { repository }: Workplace): string {
  const { skill, score, scoreAfter, outcome, url } = turn;
  const entry = { skill, score, score_after: scoreAfter, improved: outcome === "proposed", outcome };
  const timestamp = new Date().toISOString();
  improvementState.update(repository, ({ history }) => history.push({ ...entry, pr_url: url, timestamp }));
  return addToSummary(repository, places.improvementLog, "summary", turnSummary(turn));
}

async function rotate(workplace: Workplace, { dryRun, all, skill: named }: ImproveOptions) {
  const { repository, remote, dir } = workplace;
  const run: Pick<ImproveRun, "turns" | "passedOver" | "summaryFile"> = {
    turns: [],
    passedOver: [],
    summaryFile: null,
  };
  function finish(turn: Turn): void {
    run.turns.push(turn);
    if (!dryRun) run.summaryFile = record(turn, workplace);
  }

  const skills = listSkills(workplace);
  if (skills.length === 0)
    throw new CoachError("input", `${remote.base} holds no skill. Push one, or set auto.skills_dir.`);
  const { undelivered } = improvementState.read(repository);
  if (undelivered && (await canDeliver(workplace, undelivered))) finish(await resend(undelivered, workplace));
  const [resent] = run.turns;
  if (resent?.outcome === "undelivered") return run;

  const state = improvementState.read(repository);
  const rotation = named ? [] : withoutExcluded(skills, workplace);
  for (const skill of named ? [namedSkill(skills, named)] : inTurnOrder(rotation, state)) {
    if (skill.path === resent?.skill) continue;
    const reason = reasonToPass(skill, workplace, named ? {} : state.proposed);
    if (reason) {
      run.passedOver.push({ skill: skill.path, reason });
      continue;
    }
    const { turn, halts } = await giveTurn(skill, rotation.indexOf(skill), workplace);
    finish(turn);
    const wasIdle = turn.outcome === "healthy" && workplace.budget.spend().rollouts === 0;
    if (halts || !(all || wasIdle)) break;
    if (!dryRun && turn.outcome !== "healthy") await resetWorktree(repository, dir, remote.commit);
  }
  return run;
}

/** Gives the next skill that needs work its turn, and opens a pull request if that proves an improvement. */
export function improveSkills(options: ImproveOptions): Promise<ImproveRun> {
  const idle = { turns: [], passedOver: [] };
  return inLoop<ImproveRun>({ loop: "improve", idle }, options, (workplace) => rotate(workplace, options));
}
