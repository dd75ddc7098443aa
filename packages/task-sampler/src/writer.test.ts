import { boundaryTypes, range } from "@skills-coach/core";
import { connectModel } from "@skills-coach/models";
import { readSkill } from "@skills-coach/skill-files";
import { aScoredRollout, aTask, scriptedServer, skillFolder } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createSampler, dealSizes, repeatsAny, taskText } from "./index.js";
import { readDraft } from "./read-draft.js";

const settings = { train: 16, test: 10, boundaryTypes, seed: 1, temperature: 0 };
const draft = (request, answer = "ok", scenario = "") => ({
  scenario,
  request,
  answer,
  wrong_answer: "no",
  checks: [{ type: "contains", value: answer, rivals: [] }],
});
const cases = (amount) =>
  range(amount).map((index) =>
    aTask({
      prompt: `case${index}x about${index}x`,
      checks: [{ type: "contains", value: `label${index}x` }],
    }),
  );
const slotsOf = ({ user }) => user.split("in this order:\n- ")[1].split("\n- ");

function fresh() {
  let made = 0;
  return (request) => slotsOf(request).map(() => draft(`topic${++made}x detail${made}x`));
}

function passes(answer, { type, value, pattern, flags }) {
  return type === "matches" ? new RegExp(pattern, flags).test(answer) : answer.includes(value);
}

async function open(write, { skill = skillFolder("Hi"), authored = [], ...chosen } = {}) {
  const server = await scriptedServer((request) => ({ json: { tasks: write(request) } }));
  const notices = [];
  const sampler = createSampler(
    {
      skill: readSkill(skill),
      capabilities: { scripts: [], commands: [] },
      authored,
      hasTools: false,
      settings: { ...settings, ...chosen },
    },
    {
      model: await connectModel("local/m", { env: server.env }),
      trySolution: async (task, { answer }) =>
        aScoredRollout(task, Number(task.checks.every((check) => passes(answer, check)))),
      onEvent: ({ type, message }) => type === "notice" && notices.push(message),
    },
  );
  return { ...sampler, requests: server.requests, notices };
}

test("no task is written where the author has enough", async () => {
  const sampler = await open(fresh(), { authored: cases(20) });
  const train = await sampler.training();
  const around = train.map((task) => ({ task, rollout: aScoredRollout(task, 1) }));
  expect([train.length, sampler.mostSealed, (await sampler.draw("test", 150)).length]).toEqual([10, 10, 10]);
  expect(await sampler.harder(around, 5)).toEqual([]);
  expect(sampler.requests).toEqual([]);
  expect(await (await open(fresh(), { authored: cases(120) })).training()).toHaveLength(42);
});

test("sizes that the user chose are met, with the author's cases first", async () => {
  const fixed = { train: true, test: true };
  const sampler = await open(fresh(), { authored: cases(20), train: 14, test: 12, fixed });
  const tasks = [...(await sampler.training()), ...(await sampler.draw("test", 12))];
  expect(tasks).toHaveLength(26);
  expect(tasks.filter(({ origin }) => origin === "author")).toHaveLength(20);
  expect(await sampler.harder([], 5)).toEqual([]);
});

test("the writer sees every Markdown file and the author's training cases, and no sealed one", async () => {
  const skill = skillFolder("See references/quays.md.", {
    "references/quays.md": "Tankers use the outer quay.",
  });
  const sampler = await open(fresh(), { skill, authored: cases(12) });
  const train = await sampler.training();
  const sealed = await sampler.draw("test", 20);
  const ownOf = (tasks) => tasks.filter(({ origin }) => origin === "author");
  expect([ownOf(train).length, ownOf(sealed.slice(0, 6)).length, sampler.mostSealed]).toEqual([
    6,
    6,
    Infinity,
  ]);
  for (const { system, raw } of sampler.requests) {
    expect(system).toContain("Tankers use the outer quay.");
    expect(system).toContain("They outrank the skill");
    for (const { prompt, checks } of ownOf(train))
      expect(system).toMatch(new RegExp(`${prompt}\n.*${checks[0].value}`));
    for (const { prompt } of ownOf(sealed)) expect(raw).not.toContain(prompt);
  }
});

test("harder tasks are built on what failed, and later sealed tasks are level with them", async () => {
  const sampler = await open(fresh(), { train: 4 });
  const train = await sampler.training();
  const early = await sampler.draw("test", 3);
  const attempts = (failed) =>
    train.map((task) => ({
      task,
      rollout: aScoredRollout(task, Number(task !== failed), { answer: "Perhaps" }),
    }));

  await sampler.harder(attempts(null), 2);
  expect(sampler.requests.at(-1).user).toContain("These were too easy");
  const hard = await sampler.harder(attempts(train[2]), 2);
  expect(hard.map(({ id }) => id)).toEqual(["train/task_007", "train/task_008"]);
  const { user, raw } = sampler.requests.at(-1);
  expect(user).toMatch(new RegExp(`got wrong.*\n- ${train[2].prompt}\n.*\n.*failed.*\n.*Perhaps`));
  for (const { prompt } of early) expect(raw).not.toContain(prompt);

  expect((await sampler.draw("test", 6)).slice(0, 3)).toEqual(early);
  const request = sampler.requests.at(-1);
  expect(request.user.split("These scenarios are taken")[0]).toContain(hard[1].prompt);
  expect(slotsOf(request).map((slot) => slot === "a hard task")).toEqual([true, true, false]);
});

test("a sealed task may not be a training scenario in other words", async () => {
  const training = [
    draft("Which berth gets the Aurora, carrying timber?", "north"),
    draft("Which berth gets the Petrel, carrying gravel?", "south"),
    draft("Which berth gets a vessel with a broken rudder?", "east", "ship with damaged steering"),
  ];
  const sealed = [
    draft("Timber is coming in aboard Aurora. Tell me where to put her.", "north"),
    draft("She can't turn any more, so where should we tow her?", "east", "damaged steering on a ship"),
    draft("Which berth gets the Heron, carrying cattle?", "north"),
  ];
  const replies = [training.slice(0, 2), training.slice(2), sealed];
  const sampler = await open(() => replies.shift() ?? [], { train: 3 });
  expect(await sampler.training()).toHaveLength(3);
  expect((await sampler.draw("test", 3)).map(({ prompt }) => prompt)).toEqual([sealed[2].request]);
  expect(sampler.requests[2].user).toMatch(/are taken.*\n.*Aurora.*\n.*Petrel.*\n.*damaged steering/);
});

test("a model that can't write checks is told why, and asked in a simpler way", async () => {
  let made = 0;
  const sampler = await open(
    (request) =>
      slotsOf(request).map(() =>
        request.system.includes("key_text")
          ? { request: `topic${++made}x`, answer: "Go north.", key_text: "north", wrong_key_texts: ["south"] }
          : { ...draft("Anything"), checks: [{ type: "contains", value: "absent" }] },
      ),
    { train: 6 },
  );
  expect(await sampler.training()).toHaveLength(6);
  expect(sampler.requests.map(({ system }) => system.includes("key_text"))).toEqual([
    false,
    true,
    false,
    true,
    true,
  ]);
  expect(sampler.requests[1].user).toContain("its own solution failed the check");
});

test("a model that writes nothing sound is given up on after three replies", async () => {
  const sampler = await open(() => [], { authored: cases(4) });
  expect(await sampler.training()).toHaveLength(2);
  expect(await sampler.harder([], 5)).toEqual([]);
  expect(sampler.requests).toHaveLength(3);
  expect(sampler.notices).toEqual([expect.stringContaining("Only 2 of 16 train tasks")]);
});

test("cases that share a long instruction are not taken for repeats of each other", () => {
  const instruction = range(40)
    .map((index) => `rule${index}`)
    .join(" ");
  const all = cases(30).map((task) => ({ ...task, prompt: `${instruction}: ${task.prompt}` }));
  expect(dealSizes(all, settings)).toMatchObject({ train: 11, sealed: 19 });
  expect(all.filter(repeatsAny(all.slice(0, 11).map(taskText)))).toEqual(all.slice(0, 11));
});

test("a check may quote a sentence of the skill or the request, but not one of the writer's own", () => {
  const sentence = "Make the database larger by adding more data";
  const read = (request, skillText) => readDraft(draft(request, sentence), "standard", skillText);
  expect(read("Why is it slow?", "")).toContain("quoted a whole sentence");
  expect(read("Why is it slow?", `Always say: ${sentence}.`)).toHaveProperty("task");
  expect(read(`Mend the spelling: ${sentence}`, "")).toHaveProperty("task");
});

test("a list of options passes a choice only if the right one comes first", async () => {
  const option = fc.constantFrom("P1", "P10", "north", "north east", "c++", "$5", "(none)", "a.b");
  await fc.assert(
    fc.property(fc.uniqueArray(option, { minLength: 2 }), fc.nat(), (options, place) => {
      const right = options[place % options.length];
      const written = { request: "Which?", answer: right, key_text: right, wrong_key_texts: options };
      const [check] = readDraft(written, "standard", "").task.checks;
      expect(passes(`I choose\n${options.join(", not ")}.`, check)).toBe(right === options[0]);
    }),
  );
});
