// One seeded world. A task depends on a few hidden rules, and a skill is scored by what it says about them.
import { mean, range, seededRandom, unique } from "../../packages/core/dist/index.js";
import { filler, lessonsIn, sentenceFor } from "./sentences.mjs";
import { chancesUnder, checksFor, checkWork, showWork, taughtBy, usualAgent } from "./simulated-agent.mjs";
import { createReflector } from "./simulated-ideas.mjs";

export function simulation(design, seed) {
  const { agent = usualAgent } = design;
  // A stream each, so that asking the reflector more often does not change the agent's luck.
  const [deal, working, thinking, labelling] = range(4).map((stream) => seededRandom(4 * seed + stream));
  // Low-numbered rules come up more often.
  const someRule = (random) => Math.floor(design.rules * random() ** 1.4);

  function dealTasks(firstId, count) {
    return range(count).map((index) => {
      const number = firstId + index;
      const rules = unique(range(1 + Math.floor(design.rulesPerTask * deal())).map(() => someRule(deal)));
      return {
        id: `t${number}`,
        number,
        prompt: `Job ${number}. ${filler(60)}`,
        checks: checksFor(design, rules),
        rules,
      };
    });
  }
  const train = dealTasks(0, design.pool);
  const sealed = dealTasks(100, 300);
  const fresh = dealTasks(1000, 400);

  const skill = [
    filler(240),
    ...design.stated.map((rule) => sentenceFor(rule, "right", rule)),
    ...design.misstated.map((rule) => sentenceFor(rule, "wrong", rule)),
  ].join("\n\n");
  const original = lessonsIn(skill);
  const isAdded = ({ sentence }) => !skill.includes(sentence);

  function scoreOf(lessons) {
    const chances = chancesUnder(design, lessons);
    return mean(fresh.map((task) => agent.expectedScore(task, chances, design)));
  }

  const teachable = unique(train.flatMap(({ rules }) => rules)).filter(
    (rule) => !design.unfixable.includes(rule),
  );
  const ideal = [
    ...original.filter(({ rule }) => !teachable.includes(rule)),
    ...teachable.map((rule) => ({ rule, kind: "right" })),
  ];

  return {
    skill,
    /** The pool that every method learns from, and the tasks that only our gate runs. */
    train,
    sealed,
    /** The gain from stating rightly every rule that comes up in the pool. */
    attainable: scoreOf(ideal) - scoreOf(original),

    /** The expected score on tasks that no method sees. */
    heldOut: (text) => scoreOf(lessonsIn(text)),

    /** The held-out score that is lost to wrong and too broad lessons which the skill did not start with. */
    harm(text) {
      const lessons = lessonsIn(text);
      const mended = lessons
        .filter((lesson) => !(lesson.kind === "wrong" && isAdded(lesson)))
        .map((lesson) => (lesson.kind === "broad" ? { ...lesson, kind: "right" } : lesson));
      return scoreOf(mended) - scoreOf(lessons);
    },

    /** How many lessons do no harm and teach nothing, or nothing that another does not. */
    useless(text) {
      const harmless = lessonsIn(text).filter(({ kind }) => kind !== "wrong");
      return harmless.length - taughtBy(design, harmless).size;
    },

    solve(text, task) {
      const steps = agent.work(task, chancesUnder(design, lessonsIn(text)), working);
      const results = checkWork(design, task, steps, working);
      const output = showWork(steps);
      return {
        output,
        score: mean(results.map(({ passed, credit }) => credit ?? Number(passed))),
        results,
        tokens: (text.length + task.prompt.length + output.length) / 4,
      };
    },

    /**
     * `reflect(shown, currentSkill)` gives at most one `{ rule, text, replaces }` for each rule that is shown broken.
     * An empty text deletes. A broad lesson in the current skill is narrowed when the rule that it spoils is shown.
     */
    reflect: createReflector(design, thinking, someRule),

    /** The rules that the reflector blames for one failure. Each is sometimes another than the one broken. */
    attribute(rulesBroken) {
      const anotherThan = (rule) => (rule + 1 + Math.floor(labelling() * (design.rules - 1))) % design.rules;
      return unique(rulesBroken.map((rule) => (labelling() < design.attribution ? rule : anotherThan(rule))));
    },
  };
}
