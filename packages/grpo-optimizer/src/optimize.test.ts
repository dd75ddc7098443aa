import { mean, range, seededRandom } from "@skills-coach/core";
import { connectModel } from "@skills-coach/models";
import { readSkill, textOf } from "@skills-coach/skill-files";
import { anIdea, aScoredRollout, aTask, scriptedServer, skillFolder } from "@skills-coach/testkit";
import { describe, expect, test } from "vitest";
import { optimize } from "./index.js";

const judged = (criterion) => [{ type: "judge", criterion }];
const tasksOf = (amount, fields = () => ({})) =>
  range(amount).map((index) =>
    aTask({ id: `${index}`, prompt: `Job ${index}`, checks: judged("It is right."), ...fields(index) }),
  );
const shownNumbers = (user) => [...user.matchAll(/^F(\d+)\./gm)].map(([, number]) => Number(number));

/**
 * `passes` stands for the agent: whether a task passes, given the skill's text. `ideas` is what the reflector gives:
 * a list for each reflection, the last of which repeats, or a function of the request. An idea names all failures.
 */
async function search(passes, ideas, options = {}) {
  const { tasks = tasksOf(8), body, files, earlier, moreTasks, work, ...settings } = options;
  const next = (request) =>
    Array.isArray(ideas) ? ideas[Math.min(asked++, ideas.length - 1)] : ideas(request);
  let asked = 0;
  const server = await scriptedServer((request) => {
    const reply = next(request) ?? [];
    if (!Array.isArray(reply)) return reply;
    const named = reply.map((idea) => ({ ...idea, failures: idea.only ?? shownNumbers(request.user) }));
    return { json: { [request.outputFields[0]]: named } };
  });
  const runs = [];
  const usual = "Be vague.\n\nStay calm at all times.\n\nThis paragraph only cheers the reader on.";
  const result = await optimize(
    {
      skill: readSkill(skillFolder(body ?? usual, files)),
      tasks,
      earlier,
      settings: {
        method: "training_free_grpo",
        groupSize: 5,
        epochs: 3,
        maxLessons: 10,
        temperature: 0.7,
        markdown: { focusAreas: [] },
        code: null,
        vanilla: { variants: 4, minIterations: 3, maxIterations: 10, patience: 2 },
        ...settings,
      },
    },
    {
      model: await connectModel("local/m", { env: server.env }),
      moreTasks,
      async rollout(skill, task, trial) {
        const text = [...skill.files.keys()].map((path) => textOf(skill.files, path)).join("\n");
        runs.push({ text, task });
        const score = Number(passes(text, Number(task.id), trial));
        const answer = score ? "Good work." : "Bad work.";
        return aScoredRollout(task, score, { answer, ...work?.(Number(task.id)) });
      },
    },
  );
  return {
    ...result,
    runs,
    texts: result.lessons.map(({ text }) => text),
    requests: server.requests,
    reasons: result.steps.map(({ reason }) => reason).join("\n"),
  };
}

/** How often a lesson is kept, when tasks pass at one rate without it and at another with it. */
async function shareKept(without, within) {
  const kept = [];
  for (const seed of range(8)) {
    const random = seededRandom(seed);
    const passes = (text) => random() < (text.includes("exact") ? within : without);
    const { texts } = await search(passes, [[anIdea("Always be exact.")]], { tasks: tasksOf(20) });
    kept.push(Number(texts.includes("Always be exact.")));
  }
  return mean(kept);
}

describe("the search", () => {
  test("runs every task once where all pass, and asks the model nothing", async () => {
    const { runs, ...result } = await search(() => true, [], { tasks: tasksOf(23) });
    expect(result).toMatchObject({ lessons: [], requests: [], stopReason: "Every training task passes." });
    expect(runs.map(({ task }) => Number(task.id)).sort((a, b) => a - b)).toEqual(range(23));
  });

  test.each(["training_free_grpo", "vanilla_grpo"])("learns where all rollouts fail: %s", async (method) => {
    const ideas = [[anIdea("Be exact.", { passage: "Be vague." })]];
    const { skill, curve } = await search((text) => text.includes("exact"), ideas, { method });
    expect(skill.body).toMatch(/^Be exact\.\n\nStay calm/);
    expect(curve[0].score).toBe(0);
    expect(curve.at(-1).score).toBeGreaterThan(0.8);
  });

  test.each([
    [0, 0.5],
    [0, 0.7],
  ])("keeps a lesson that takes tasks from %d to %d", async (without, within) => {
    expect(await shareKept(without, within)).toBe(1);
  });

  test("learns from failures that come and go", async () => {
    expect(await shareKept(0.8, 0.95)).toBeGreaterThanOrEqual(0.75);
  });

  test("seldom keeps a lesson that changes nothing", async () => {
    expect(await shareKept(0.5, 0.5)).toBeLessThanOrEqual(0.25);
  });

  test("leaves out a useless lesson that is offered beside a good one for the same failures", async () => {
    const ideas = [[anIdea("Try harder."), anIdea("Use alpha."), anIdea("Stay alert.")], []];
    const result = await search((text) => text.includes("alpha"), ideas);
    expect(result.texts).toEqual(["Use alpha."]);
    expect(result.lessons[0].evidence).toMatch(/passed (\d+) of \1 times with it, and 0 of \d+ without/);
  });

  test("lets wordings for one cause compete, and tells the reflector how the last one fared", async () => {
    const ideas = [[anIdea("Try harder.")], [anIdea("Use alpha.", { known: "C1" })]];
    const result = await search((text) => text.includes("alpha"), ideas);
    expect(result.texts).toEqual(["Use alpha."]);
    expect(result.requests[1].user).toContain('L1, it has not helped: "Try harder."');
  });

  describe("a lesson that spoils tasks which passed", () => {
    const tasks = tasksOf(16, (index) => ({ checks: judged(`Topic ${index % 4} is right.`) }));
    const passes = (text, task) => {
      if (task % 4 === 0) return text.includes("shout");
      return task % 4 !== 1 || !text.includes("Always shout");
    };

    test("is dropped", async () => {
      const result = await search(passes, [[anIdea("Always shout.")], []], { tasks });
      expect(result).toMatchObject({ lessons: [], reasons: expect.stringContaining("It does harm") });
    });

    test("or narrowed", async () => {
      const ideas = ({ user }) => {
        if (!user.includes("Known causes")) return [anIdea("Always shout.")];
        return user.includes("it spoils") ? [anIdea("At sea, shout.", { known: "C1" })] : [];
      };
      expect((await search(passes, ideas, { tasks })).texts).toEqual(["At sea, shout."]);
    });
  });

  test("lets the author's cases outrank generated ones that follow the wrong text", async () => {
    const tasks = tasksOf(16, (index) => ({
      origin: index < 5 ? "author" : "generated",
      checks: judged(index < 5 ? "It is outer." : "It is inner."),
    }));
    const ideas = [[anIdea("Be exact.", { passage: "Be vague." })], []];
    const result = await search((text, task) => text.includes("exact") === task < 5, ideas, { tasks });
    expect(result.texts).toEqual(["Be exact."]);
  });

  test("asks for harder tasks until one fails, and stops asking at half of its budget", async () => {
    const supply = () => {
      const all = tasksOf(500).slice(8);
      return async (_, amount) => all.splice(0, amount);
    };
    const ideas = [[anIdea("Use alpha.")]];
    const found = await search((text, task) => task < 20 || text.includes("alpha"), ideas, {
      moreTasks: supply(),
    });
    expect(found.texts).toEqual(["Use alpha."]);
    const holds = await search(() => true, ideas, { moreTasks: supply() });
    expect(holds.runs.length).toBeGreaterThanOrEqual(75);
    expect(holds.runs.length).toBeLessThanOrEqual(80);
  });

  test("starts from earlier lessons, and may try again one that was turned down", async () => {
    const passes = (text, task) => text.includes(task < 4 ? "alpha" : "beta");
    const first = await search(passes, [[anIdea("Use alpha.", { only: [1, 2, 3, 4] })], []]);
    const rejected = [{ domain: "markdown", text: "Use beta.", reason: "It passed 0 of 1 time." }];
    const second = await search(passes, [[anIdea("Use beta.")]], {
      earlier: { lessons: first.lessons, rejected },
    });
    expect(second.texts).toEqual(["Use alpha.", "Use beta."]);
    expect(second.requests[0].user).toContain("Use beta. (It passed 0 of 1 time.)");
  });

  test("keeps no more lessons than the library may hold", async () => {
    const names = ["alpha", "beta", "gamma"];
    const tasks = tasksOf(9, (index) => ({ checks: judged(`Topic ${index % 3}.`) }));
    const ideas = [
      names.map((name, at) => anIdea(`Use ${name}.`, { only: [1, 4, 7].map((n) => n + at) })),
      [],
    ];
    const passes = (text, task) => text.includes(names[task % 3]);
    expect((await search(passes, ideas, { tasks })).lessons).toHaveLength(3);
    expect((await search(passes, ideas, { tasks, maxLessons: 2 })).lessons).toHaveLength(2);
  });
});

describe("the reflector", () => {
  const files = { "references/berths.md": "Send tankers to the inner quay.\n" };
  const passes = (text) => !text.includes("inner");

  test("sees the references, and edits them in place", async () => {
    const idea = anIdea("Send tankers to the outer quay.", { passage: "Send tankers to the inner quay." });
    const { skill, requests } = await search(passes, [[idea]], { files, body: "See the references." });
    expect(requests[0].system).toContain("inner quay");
    expect([skill.body, textOf(skill.files, "references/berths.md")]).toEqual([
      "See the references.",
      "Send tankers to the outer quay.\n",
    ]);
  });

  test("is told of a passage that is not there, and may delete one", async () => {
    const ideas = [
      [anIdea("Outer.", { passage: "Tankers use the inner berth." })],
      [anIdea("", { edits: [{ action: "delete", passage: "Send tankers to the inner quay.", text: "" }] })],
    ];
    const { skill, requests } = await search(passes, ideas, {
      body: "Greet. Send tankers to the inner quay.",
    });
    expect(requests[1].user).toMatch(/is not in the skill's files\. The nearest is "Send tankers/);
    expect(skill.body).toBe("Greet.");
  });

  test("sees every step of each failure, and a rollout of the same task that passed", async () => {
    const transcript = range(20).map((step) => ({
      type: "tool",
      tool: "bash",
      input: `step ${step} ${"i".repeat(400)}`,
      output: `result ${"o".repeat(500)} ${step}`,
      failed: false,
    }));
    let runs = 0;
    const ideas = ({ user }) => [anIdea(`Try way w${user.length}.`)];
    const { requests } = await search(() => runs++ % 3 === 0, ideas, {
      tasks: tasksOf(4),
      work: () => ({ transcript }),
    });
    for (const { input, output } of transcript)
      expect(requests[0].user).toContain(`${input}\n\`\`\`\nIt gave:\n\`\`\`\n${output}`);
    expect(requests.map(({ user }) => user).join()).toMatch(/which did better[^#]*Good work/);
  });

  test("may blame a check, and is then not asked about it again", async () => {
    const blame = anIdea("", { fault: "check", cause: "The check wants a typo.", edits: [] });
    const { disputes, requests } = await search((_, task) => task > 1, [[blame]]);
    expect(disputes).toEqual([{ fault: "check", cause: "The check wants a typo.", taskIds: ["0", "1"] }]);
    expect(requests).toHaveLength(1);
  });

  test("is asked in a simpler way when it gives answers in place of rules", async () => {
    const ideas = ({ outputFields }) =>
      outputFields.includes("lessons")
        ? [anIdea("Bad work.")]
        : { json: { mistake: "It is vague.", corrected_paragraph: "Be exact in all things." } };
    const { skill, requests } = await search((text) => text.includes("exact"), ideas, { body: "Be vague." });
    expect(requests[1].user).toContain("It is an answer, not a rule.");
    expect(skill.body).toBe("Be exact in all things.");
  });

  test.each([
    ["quotes one task", "When asked, answer with sum 100.", (index) => `sum 10${index}`],
    [
      "table",
      "Use: ship0 is berth_a; ship1 is berth_b; ship2 is berth_c.",
      (index) => `berth_${"abcdefgh"[index]}`,
    ],
  ])("may not give answers away: %s", async (reason, text, answerOf) => {
    const tasks = tasksOf(8, (index) => ({
      origin: "generated",
      prompt: `Place ship${index}.`,
      checks: [{ type: "contains", value: answerOf(index) }],
    }));
    const result = await search(() => false, [[anIdea(text)]], { tasks });
    expect(result).toMatchObject({
      lessons: [],
      runs: { length: 8 },
      reasons: expect.stringContaining(reason),
    });
  });

  test("has long material put under references/, if the agent can read files", async () => {
    const long = `Follow the table. ${"Each row has a rule of its own. ".repeat(50)}`;
    const work = () => ({
      transcript: [{ type: "tool", tool: "bash", input: "ls", output: "", failed: false }],
    });
    const { skill } = await search((text) => text.includes("table"), [[anIdea(long)]], { work });
    expect(skill.body).toContain("Follow the table. Read `references/a-rule-is-missing.md` for the details.");
    expect(textOf(skill.files, "references/a-rule-is-missing.md")).toContain("Each row");
  });
});

describe("with a model that gives nothing usable", () => {
  const colours = ["red", "green", "blue"];
  const tasks = tasksOf(12, (index) => ({
    prompt: `Paint door number${index}.`,
    checks: [{ type: "contains", value: `Colour: ${colours[index % 3]}` }],
  }));
  const nonsense = () => ({ text: "No idea." });

  test("worked examples are kept, and are never tested on a task that they quote", async () => {
    const { skill, runs } = await search((text) => text.includes("Request:"), nonsense, { tasks });
    expect(skill.body).toMatch(/## Examples\n\nRequest: Paint door number0\.\nAnswer:\nColour: red\n\n/);
    expect(skill.body).not.toContain("exactly");
    expect(runs.filter(({ text, task }) => text.includes(task.prompt))).toEqual([]);
  });

  test("cases that still fail with the examples are added to them", async () => {
    const { skill } = await search((text, task) => text.includes("Request:") && task !== 11, nonsense, {
      tasks,
    });
    expect(skill.body.match(/Request:/g)).toHaveLength(9);
    expect(skill.body).toContain("Request: Paint door number11.");
  });

  test("a convention that the checks agree on is kept", async () => {
    const { skill } = await search((text) => text.includes("`Colour: blue`"), nonsense, { tasks });
    expect(skill.body).toContain("`Colour: blue`, `Colour: green`, `Colour: red`");
    expect(skill.body).not.toContain("Examples");
  });

  test("the forms that the cases expect take the place of the skill's own names, but not of a common word", async () => {
    const body =
      "The colour is warm for a front door, fresh for a side door, or cold.\n\nKeep the paint warm.";
    const work = (task) => ({ answer: `Colour: ${["Warm", "fresh", "cold"][task % 3]}` });
    const { skill } = await search((text) => text.includes("is red"), nonsense, { tasks, body, work });
    expect(skill.body.trim()).toBe(
      "The colour is red for a front door, green for a side door, or blue.\n\nKeep the paint warm.",
    );
  });

  test("a check is not blamed in the result once examples have mended it", async () => {
    const blame = { ...anIdea(""), fault: "check", edits: [] };
    const { lessons, disputes } = await search((text) => text.includes("Request:"), [[blame]], { tasks });
    expect([lessons.length, disputes]).toEqual([1, []]);
  });
});

test("vanilla runs at least three iterations of four variants, and stops after two with no gain", async () => {
  const ideas = range(40).map((index) => [anIdea(`Try way w${index}.`)]);
  const result = await search((_, task) => task > 0, ideas, { method: "vanilla_grpo" });
  expect([result.requests.length, result.stopReason]).toEqual([12, "3 iterations brought no gain."]);
});

test("shortening keeps the cuts that no task misses", async () => {
  const cuts = [
    "Be vague.",
    "Stay calm at all times.",
    "This paragraph only cheers the reader on.",
    "Not in the text.",
  ].map((passage) => ({ passage, replacement: "", move: false }));
  const passes = (text, task) => task > 0 || text.includes("calm");
  const result = await search(passes, () => ({ json: { cuts } }), { method: "shorter" });
  expect(result.skill.body).toBe("Stay calm at all times.");
});
