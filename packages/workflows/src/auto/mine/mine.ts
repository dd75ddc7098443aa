import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { MineRun } from "@skills-coach/core";
import { miningSummary } from "@skills-coach/report/auto";
import { streamSessions } from "@skills-coach/session-retro";
import { knownSecrets } from "../../secrets.js";
import { readBacklog, updateBacklog } from "../files/backlog.js";
import { inTurn } from "../files/lock.js";
import { generationState } from "../files/state.js";
import { addToSummary, places } from "../files/store.js";
import { waitingIdeas } from "../generate/ideas.js";
import { inLoop, type Workplace } from "../loop.js";
import type { AutoOptions } from "../options.js";
import { sampler } from "../secrets.js";
import { listSkills, topicsOf } from "../skills.js";
import { admit, ideaOf } from "./admit.js";
import { candidateByRule, candidatesByModel } from "./candidates.js";
import { type Episode, episodesOf } from "./episodes.js";
import { ideasPrompt } from "./ideas-prompt.js";
import { findPatterns } from "./patterns.js";

const mostPatterns = 20;
const mostNames = 200;

/** Reads the sessions of the allowed projects and of no other. With none named, that is the repository itself. */
async function readEpisodes({ repository, options, notice }: Workplace) {
  const { config, env = process.env, signal } = options;
  const { projects: allowed, lookback_days: days } = config.auto;
  const locate = (path: string) =>
    resolve(
      repository.root,
      path.replace(/^~(?=\/|$)/, () => env.HOME ?? homedir()),
    );
  const projects = allowed.length > 0 ? allowed.map(locate) : [repository.root];
  for (const path of projects.filter((project) => !existsSync(project)))
    notice(`The project ${path} does not exist. Name each project by its folder.`);

  options.onEvent?.({ type: "stage", title: `Reading the last ${days} days of ${projects.join(", ")}` });
  const onEvent: AutoOptions["onEvent"] = (event) => event.type === "notice" && notice(event.message);
  const query = { projects, days, env, signal, onEvent, known: knownSecrets(options) };
  const bySession: Episode[][] = [];
  for await (const session of streamSessions(query)) bySession.push(episodesOf(session));
  return { sessions: bySession.length, episodes: bySession.flat() };
}

async function mine(workplace: Workplace) {
  const { repository, options, models } = workplace;
  const { domain, min_value: leastValue } = options.config.auto;
  const sample = sampler(options);
  // Read first, so that a fault in either file stops the run before anything is spent.
  const earlier = readBacklog(repository);
  generationState.read(repository);
  const skills = topicsOf(workplace, listSkills(workplace));
  const { sessions, episodes } = await readEpisodes(workplace);

  const found = findPatterns(episodes, sample)
    .slice(0, 10 * mostPatterns)
    .map((pattern) => ({ pattern, idea: ideaOf(pattern, earlier) }));
  const patterns = found.flatMap(({ pattern, idea }) => (idea ? [] : [pattern])).slice(0, mostPatterns);
  const repeats = found.flatMap(({ pattern, idea }) =>
    idea ? [{ title: pattern.samples[0] ?? pattern.key, of: sample(idea.title, 120) }] : [],
  );
  const prompt = ideasPrompt({
    patterns,
    domain,
    skills: skills
      .slice(0, mostNames)
      .map(({ title, description }) => sample(`${title}: ${description}`, 200)),
    earlier: earlier.slice(0, mostNames).map(({ title }) => sample(title, 120)),
  });
  const model = models && patterns.length > 0 && !options.dryRun ? await workplace.connect(models) : null;
  const candidates = model
    ? await candidatesByModel({ prompt, patterns }, { model, sample, signal: options.signal })
    : patterns.map((pattern) => candidateByRule(pattern, skills, domain));

  const scoredBy = model?.id ?? "rules";
  const { added, duplicates, ideas } = options.dryRun
    ? { ...admit(candidates, { skills, ideas: earlier, scoredBy }), ideas: earlier }
    : await updateBacklog(repository, (backlog) => {
        const admitted = admit(candidates, { skills, ideas: backlog.ideas, scoredBy });
        for (const { retry_count: _, interruptions: __, ...idea } of admitted.added) backlog.add(idea);
        return { ...admitted, ideas: backlog.ideas };
      });
  const top = waitingIdeas([...ideas, ...added], leastValue).slice(0, 5);
  return {
    ...{ sessions, patterns, added, duplicates: [...repeats, ...duplicates] },
    top: top.map((idea) => ({
      ...idea,
      title: sample(idea.title, 120),
      description: sample(idea.description, 1500),
    })),
    backlogSize: ideas.length + added.length,
    request:
      patterns.length > 0 ? { model: models?.model ?? null, system: prompt.system, user: prompt.user } : null,
  };
}

/** Finds recurring work in the allowed projects' sessions, and adds what is new to the ranked backlog. */
export function mineIdeas(options: AutoOptions): Promise<MineRun> {
  const idle = {
    sessions: 0,
    patterns: [],
    added: [],
    duplicates: [],
    top: [],
    backlogSize: 0,
    request: null,
  };
  return inLoop<MineRun>({ loop: "mine", idle }, options, async (workplace) => {
    const { repository } = workplace;
    const run = await mine(workplace);
    if (options.dryRun) return run;
    await inTurn(repository, "backlog", () =>
      generationState.update(repository, (state) => {
        state.last_run = new Date().toISOString();
        const counts = { sessions: run.sessions, added: run.added.length, backlog_size: run.backlogSize };
        state.history.push({ mode: "weekly", ...counts, timestamp: state.last_run });
      }),
    );
    return {
      ...run,
      summaryFile: addToSummary(repository, places.generationLog, "summary", miningSummary(run)),
    };
  });
}
