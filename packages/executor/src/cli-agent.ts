import { type CliName, type CliRequest, clis, runCli } from "@skills-coach/agent-clis";
import { addUsage, type Hold } from "@skills-coach/core";
import type { Agent } from "./agent.js";
import { stepLoads, telltale } from "./skill-use.js";

interface Settings {
  access: CliRequest["access"];
  maxTurns: number;
  env: NodeJS.ProcessEnv;
  budget?: { hold: Hold };
}

/** Claude Code, Codex or OpenClaw, as installed on this machine. */
export function cliAgent(cli: CliName, { access, maxTurns, env, budget }: Settings): Agent {
  const { skillsFolder } = clis[cli];
  // On a login, the CLI's home lasts for one run.
  const resumes = clis[cli].resumes && "protocol" in access;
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
        const turn = {
          ...request,
          ...limits,
          prompt,
          skills,
          followUp: followUp && resumes,
          hold: budget?.hold,
        };
        const { steps, usage, ...outcome } = await runCli(turn, await session.sandbox());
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
