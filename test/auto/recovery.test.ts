import { chmodSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { range, shellQuote } from "@skills-coach/core";
import { generateSkill, improveSkills } from "@skills-coach/workflows/auto";
import { describe, expect } from "vitest";
import { parse } from "yaml";
import { ghTest, PATH, repairable, skillRepository, writeFiles } from "./repository.js";
import { backlogFile, oneIdea, scriptedDesigner } from "./sessions.js";

function writeProgram(dir, path, text) {
  writeFiles(dir, { [path]: `#!/bin/sh\n${text}\n` });
  chmodSync(join(dir, path), 0o755);
}

/** Puts the real git and gh behind scripts that count their calls, and run `before` and `after` around each. */
function around(repo, { before = "", after = "" }) {
  const calls = shellQuote(join(repo.top, "calls"));
  for (const program of ["git", "gh"]) {
    const lines = [
      `echo "${program} $*" >> ${calls}; n=$(wc -l < ${calls})`,
      before,
      `PATH=${shellQuote(PATH)} ${program} "$@"; code=$?`,
      after,
      "exit $code",
    ];
    writeProgram(repo.top, `bin/${program}`, lines.join("\n"));
  }
  return { PATH: `${repo.top}/bin:${PATH}` };
}

const kill = "{ kill -9 $PPID; exit 1; }";
const chat = { model: "anthropic/scripted", agent: "chat" };

const loops = {
  async improve() {
    const repo = await skillRepository(repairable("alpha"));
    return { repo, start: (env) => repo.auto(["improve"], env), again: () => improveSkills(repo.options()) };
  },
  async generate(script) {
    const repo = await skillRepository(repairable("alpha"));
    writeFiles(repo.dir, { [backlogFile]: oneIdea, ".git/info/exclude": `/${backlogFile}\n` });
    const server = await scriptedDesigner(script);
    return {
      repo,
      start: (env) =>
        repo.auto(["generate", "--model", chat.model, "--agent", chat.agent], {
          ...server.env,
          ...repo.env,
          ...env,
        }),
      async again() {
        const run = await generateSkill(repo.options(chat, server.env));
        expect(parse(repo.read(backlogFile)).ideas).toMatchObject([
          { status: "completed", pr_url: repo.github.pulls[0].url },
        ]);
        return run;
      },
    };
  },
};

function expectOnePullRequest(repo, work) {
  expect(repo.github.pulls).toHaveLength(1);
  expect(repo.branches()).toEqual(["main", repo.github.pulls[0].headRefName]);
  expect(repo.work()).toEqual(work);
  expect(repo.worktrees()).toBe(1);
}

describe.each(["improve", "generate"])("auto %s", (loop) => {
  async function survives(hooks) {
    const { repo, start, again } = await loops[loop]();
    const work = repo.work();
    expect((await start(around(repo, hooks))).signal).toBe("SIGKILL");
    expect(repo.work()).toEqual(work);
    await again();
    expectOnePullRequest(repo, work);
  }

  const moments = loop === "improve" ? ["worktree add", "push", "create"] : ["create"];
  ghTest.each(moments)("recovers from a kill after %s", (step) =>
    survives({ after: `case " $* " in *" ${step} "*) ${kill};; esac` }),
  );

  ghTest.runIf(process.env.TEST_EVERY_KILL)(
    "recovers from a kill before and after every call of git and gh",
    { timeout: 0 },
    async () => {
      const { repo, start } = await loops[loop]();
      await start(around(repo, {}));
      const calls = readFileSync(join(repo.top, "calls"), "utf8").trim().split("\n").length;
      for (const index of range(calls)) {
        for (const moment of ["before", "after"])
          await survives({ [moment]: `[ $n = ${index + 1} ] && ${kill}` });
      }
      console.log(`auto ${loop}: ${2 * calls} kills`);
    },
  );

  ghTest("lets one of two runs at once do the work", async () => {
    const { repo, start } = await loops[loop]();
    const work = repo.work();
    const gate = join(repo.top, "gate");
    // The run that has the lock waits at its fetch until the other has ended.
    const env = around(repo, {
      before: `case " $* " in *" fetch "*) until [ -e ${gate} ]; do sleep 0.05; done;; esac`,
    });
    const runs = [start(env), start(env)];
    expect(await Promise.race(runs)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("is under way"),
    });
    writeFiles(repo.top, { gate: "" });
    await Promise.all(runs);
    expectOnePullRequest(repo, work);
  });

  ghTest("sends after a rejected push what it had made", async () => {
    const { repo, start, again } = await loops[loop]();
    const work = repo.work();
    writeProgram(repo.bare, "hooks/pre-receive", "echo No pushes today >&2; exit 1");
    expect(await start()).toMatchObject({ exitCode: 5, stdout: expect.stringContaining("No pushes today") });
    expect([repo.work(), repo.branches()]).toEqual([work, ["main"]]);
    rmSync(join(repo.bare, "hooks/pre-receive"));
    expect((await again()).usage.inputTokens).toBe(0);
    expectOnePullRequest(repo, work);
  });
});

ghTest("an idea that a kill left in progress is taken up again", async () => {
  const runs = [];
  const { repo, start, again } = await loops.generate({ onRequest: () => void runs[0].kill("SIGKILL") });
  const work = repo.work();
  runs.push(start());
  await runs[0];
  expect(repo.read(backlogFile)).toContain("status: in_progress");
  expect((await again()).recovered).toEqual(["raw_20270101_001"]);
  expectOnePullRequest(repo, work);
});

ghTest.each(["PullRequestList", "PullRequestCreate"])(
  "the run after a failing %s opens the pull request",
  async (name) => {
    const { repo, start, again } = await loops.improve();
    const work = repo.work();
    repo.github.failing = name;
    const { exitCode, stdout, stderr } = await start();
    expect([exitCode, stdout + stderr]).toEqual([
      5,
      expect.stringMatching(/gh pr \w+ failed: .*Something went wrong/),
    ]);
    expect(repo.work()).toEqual(work);
    repo.github.failing = null;
    await again();
    expectOnePullRequest(repo, work);
  },
);

ghTest("a change that twice can't be sent is taken back, and the next skill gets its turn", async () => {
  const repo = await skillRepository({ ...repairable("alpha"), ...repairable("bravo") });
  repo.github.failing = "PullRequestCreate";
  for (const _ of range(2))
    expect((await improveSkills(repo.options())).turns).toMatchObject([
      { skill: "skills/alpha", outcome: "undelivered" },
    ]);
  expect(repo.branches()).toEqual(["main"]);
  repo.github.failing = null;
  expect((await improveSkills(repo.options())).turns).toMatchObject([
    { skill: "skills/bravo", outcome: "proposed" },
  ]);
});

ghTest(
  "the maintainer's hooks, sparse checkout and unmounted worktree are left out of it, even when run from a hook",
  async () => {
    const repo = await skillRepository(repairable("alpha"));
    repo.git("worktree", "add", "--detach", join(repo.top, "disk"));
    rmSync(join(repo.top, "disk"), { recursive: true });
    repo.git("config", "core.sparseCheckout", "true");
    writeFiles(repo.dir, { ".git/info/sparse-checkout": "/README.md\n" });
    for (const hook of ["pre-commit", "pre-push"])
      writeProgram(repo.dir, `.git/hooks/${hook}`, "echo A hook says no >&2; exit 1");
    const work = repo.work();
    const fromHook = { GIT_DIR: join(repo.dir, ".git"), GIT_INDEX_FILE: join(repo.dir, ".git/index") };
    const hooked = await improveSkills(repo.options({ "auto.run_hooks": true }, fromHook));
    expect(hooked.turns).toMatchObject([{ outcome: "failed", reason: "git commit failed: A hook says no" }]);
    expect((await improveSkills(repo.options({}, fromHook))).turns).toMatchObject([{ outcome: "proposed" }]);
    expect([repo.work(), repo.worktrees()]).toEqual([work, 2]);
  },
);

ghTest("Ctrl-C ends a stuck git, and removes the worktree and the lock", async () => {
  const { repo, start } = await loops.improve();
  const env = around(repo, { before: `case " $* " in *" commit "*) kill -INT $PPID; sleep 60;; esac` });
  expect((await start(env)).exitCode).toBe(130);
  expect([repo.worktrees(), readdirSync(join(repo.dir, ".git/skills-coach/locks/improve"))]).toEqual([1, []]);
});
