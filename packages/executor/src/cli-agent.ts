import { type CliName, clis, runCli } from "@skills-coach/agent-clis";
import { addUsage, type ProviderAccess, type Usage } from "@skills-coach/core";
import type { Agent } from "./agent.js";
import { stepLoads, telltale } from "./skill-use.js";

interface Settings {
  access: ProviderAccess;
  maxTurns: number;
  env: NodeJS.ProcessEnv;
  /** Asked before each run, and told what it used. */
  budget?: { check(): void; charge(usage: Usage): void };
}

/** Claude Code, Codex or OpenClaw, as installed on this machine. */
export function cliAgent(cli: CliName, { access, maxTurns, env, budget }: Settings): Agent {
  const { skillsFolder, resumes } = clis[cli];
  return {
    name: cli,
    skillsFolder,
    keepsTime: true,
    async perform(session) {
      const { task, installed, progress, workspace, dir, timeoutMs, strictTime, web, signal } = session;
      const signs = installed.map(({ skill }) => ({ skill, words: telltale(skill, session) }));
      function watch(body: string): boolean {
        for (const { skill, words } of signs) if (words && body.includes(words)) session.loaded(skill);
        return session.isSettled();
      }
      const limits = { timeoutMs, strictTime, maxTurns: task.maxTurns ?? maxTurns };
      const request = { cli, access, workspace, cwd: dir, tools: task.tools, web, watch, env, signal };
      const skills = installed.map(({ skill }) => skill.name);

      let prompt = task.prompt;
      for (let followUp = false; ; followUp = true) {
        budget?.check();
        const turn = { ...request, ...limits, prompt, skills, followUp };
        const { steps, usage, ...outcome } = await runCli(turn, await session.sandbox());
        budget?.charge(usage);
        progress.transcript.push(...steps);
        Object.assign(progress, outcome, { usage: addUsage(progress.usage, usage) });
        for (const { skill } of installed)
          if (steps.some((step) => stepLoads(step, skill))) session.loaded(skill);

        const reply = outcome.status === "finished" && !session.isSettled() ? session.nextReply() : undefined;
        if (reply === undefined) return;
        prompt = resumes
          ? reply
          : `${prompt}\n\nYou answered: ${outcome.answer}\n\nThe user replies: ${reply}`;
      }
    },
  };
}
