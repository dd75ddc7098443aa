import { sandboxTest, scriptedServer, skillFolder, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { loadConfig, sampleTasks } from "./index.js";

const write = (path, text) => ({ write_to: path, text });
const run = (text) => ({ write_to: null, text });
const check = (type, value, path = null) => ({ type, value, path });

/** A scripted writer offers one draft. It is validated by the real executor, sandbox and checks. */
async function validate(draft, { skill = skillFolder("Do as asked."), agent = "builtin", isMet } = {}) {
  let offers = 0;
  const server = await scriptedServer(({ outputFields, user }) => {
    if (outputFields.includes("rulings"))
      return { json: { rulings: [{ evidence: "So.", met: isMet(user) }] } };
    return { json: { tasks: offers++ === 0 ? [draft] : [] } };
  });
  const overrides = {
    model: "local/scripted",
    agent,
    "output.runs_directory": tempFolder(),
    "task_generation.num_training_tasks": 1,
  };
  const { train } = await sampleTasks({ path: skill, config: loadConfig({ overrides }), env: server.env });
  const asked = (field) => server.requests.filter(({ outputFields }) => outputFields.includes(field));
  return {
    task: train[0],
    refusal: train[0] ? null : /turned down because:\n- (.*)/.exec(asked("tasks")[1].user)[1],
    prompt: asked("tasks")[0].system,
    judgeCalls: asked("rulings").length,
  };
}

const chat = { agent: "chat" };
const routing = () => ({
  ...chat,
  skill: skillFolder("A ship goes to the north, south, east or west quay."),
});
const choice = (fields) => ({
  request: "Where does the Aurora go?",
  answer: "It goes north.",
  wrong_answer: "It goes south.",
  checks: [{ type: "contains", value: "north" }],
  ...fields,
});

test("a draft is refused if its wrong answer passes, or it has none", async () => {
  const passing = choice({ wrong_answer: "South, having ruled out north, east and west." });
  expect((await validate(passing, routing())).refusal).toBe("its wrong answer passed its checks");
  expect((await validate(choice({ wrong_answer: "" }), routing())).refusal).toBe("it had no wrong answer");
});

test("a choice among the skill's options can't be passed by listing them", async () => {
  expect((await validate(choice(), routing())).refusal).toContain("also naming the right one");
  const checks = [{ type: "contains", value: "north", rivals: ["south", "east", "west"] }];
  const [{ pattern, flags }] = (await validate(choice({ checks }), routing())).task.checks;
  const passes = (answer) => new RegExp(pattern, flags).test(answer);
  expect(passes("At least this once:\nNorth. Ruled out: south, east, west.")).toBe(true);
  expect(passes("East.\nRuled out:\nnorth, south, west.")).toBe(false);
});

test("the judge sees only work that the free checks let through", async () => {
  const checks = [check("contains", "42"), check("judge", "It gives the unit.")];
  const draft = { request: "How long is the quay?", answer: "42 metres", wrong_answer: "17 metres", checks };
  const isMet = (user) => user.includes("metres");
  expect(await validate(draft, { ...chat, isMet })).toMatchObject({ refusal: null, judgeCalls: 1 });
  const bare = { ...draft, wrong_answer: "42" };
  expect(await validate(bare, { ...chat, isMet })).toMatchObject({ refusal: null, judgeCalls: 2 });
  const lenient = await validate(bare, { ...chat, isMet: () => true });
  expect(lenient.refusal).toBe("its wrong answer passed its checks");
});

const makeInputs = "printf 'one\\0' > a.pdf; printf 'two\\0' > b.pdf";
const merge = {
  request: "Merge a.pdf and b.pdf into both.pdf.",
  solution: { steps: [run("cat a.pdf b.pdf > both.pdf")], answer: "Merged." },
  wrong_solution: { steps: [run("cp a.pdf both.pdf")], answer: "Merged." },
  checks: [check("script", "grep -aq one both.pdf && grep -aq two both.pdf")],
};

sandboxTest("a solution may not make the inputs that the task lacks, but a setup may", async () => {
  const solution = { ...merge.solution, steps: [run(makeInputs), ...merge.solution.steps] };
  for (const request of [merge.request, "Merge my two PDFs into both.pdf."])
    expect((await validate({ ...merge, request, solution })).refusal).toContain("its solution used a.pdf");
  const { task } = await validate({ ...merge, setup: [makeInputs] });
  expect(task).toMatchObject({ setup: [makeInputs], checks: [{ type: "script" }] });
});

sandboxTest.each([
  ["a checked file has no name in the request", { request: "Merge a.pdf and b.pdf." }, "does not name"],
  ["its setup fails", { setup: ["false"] }, "Its setup failed"],
  ["its setup needs the skill", { setup: ['cp "$SKILL_DIR"/SKILL.md a.pdf'] }, "the skill's own files"],
  ["its setup does the work", { setup: [makeInputs, "cat a.pdf b.pdf > both.pdf"] }, "doing nothing"],
])("a draft is refused if %s", async (_, fields, reason) => {
  const checks = [check("contains", "two", "both.pdf")];
  expect((await validate({ ...merge, setup: [makeInputs], checks, ...fields })).refusal).toContain(reason);
});

sandboxTest("a draft that only checks that a file exists is refused", async () => {
  const { refusal } = await validate({
    request: "Fill in a sheet for each month, in year.xlsx.",
    solution: { steps: [write("year.xlsx", "twelve empty sheets")], answer: "Done." },
    wrong_solution: { steps: [], answer: "I could not." },
    checks: [check("file_exists", "", "year.xlsx")],
  });
  expect(refusal).toContain("empty files passed");
});

sandboxTest("what a script prints is the answer only if the solution gives none", async () => {
  const draft = (command, answer, value) => ({
    request: "Count the crates.",
    solution: { steps: [run(command)], answer },
    wrong_solution: { answer: "There are none." },
    checks: [check("contains", value)],
  });
  expect((await validate(draft("echo saved", "Twelve crates.", "twelve"))).refusal).toBeNull();
  expect((await validate(draft("echo $((3 * 4))", "", "12"))).refusal).toBeNull();
  expect((await validate(draft("echo $((3 * 4))", "13 crates.", "13"))).refusal).toContain("expects 13");
});

sandboxTest("a draft can test the order of the steps", async () => {
  const [spec, code, tests] = [
    write("spec.sh", ". ./greet.sh && greet"),
    write("greet.sh", "greet() { :; }"),
    run('bash "spec.sh"'),
  ];
  const draft = {
    request: "Add greet.sh, tested by spec.sh.",
    solution: { steps: [spec, tests, code, tests], answer: "Done." },
    wrong_solution: { steps: [code, spec, tests], answer: "Done." },
    checks: [check("tool_order", "write_file, bash, write_file"), check("tool_called", 'bash: "spec.sh"')],
  };
  expect((await validate(draft)).task.checks).toMatchObject([
    { type: "tool_order", tools: ["write_file", "bash", "write_file"] },
    { type: "tool_called", tool: "bash" },
  ]);
  const blind = { ...draft, checks: draft.checks.slice(1) };
  expect((await validate(blind)).refusal).toBe("its wrong answer passed its checks");
});

sandboxTest("the writer is told the real programs, their arguments and what is installed", async () => {
  const skill = skillFolder("Fill forms with the scripts.", {
    "scripts/fill.py":
      'import sys\nimport no_such_module\nif len(sys.argv) != 3:\n    sys.exit("Usage: fill.py <form.pdf> <values.json>")\nprint(sys.argv[1], sys.argv[2])\n',
    "scripts/pack.py":
      'import argparse\np = argparse.ArgumentParser()\np.add_argument("folder")\np.add_argument("--mode", choices=["a", "b"])\np.parse_args()\n',
    "scripts/lib/base.py":
      '#!/usr/bin/env python3\nif __name__ == "__main__":\n    raise RuntimeError("A module")\n',
  });
  const { prompt } = await validate({ ...merge, setup: [makeInputs] }, { skill });
  expect(prompt).toContain("- scripts/fill.py <form.pdf> <values.json>\n");
  expect(prompt).toContain("- scripts/pack.py <folder> [--mode <a|b>]\n");
  expect(prompt).toMatch(/Installed.*\n- python3\n/);
  expect(prompt).not.toMatch(/argument \d|base\.py|no_such_module/);
});
