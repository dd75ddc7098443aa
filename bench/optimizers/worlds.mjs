// The simulated worlds. A task depends on one to three hidden rules, and a skill is scored by what it says about them.
import { mean, range, seededRandom } from "../../packages/core/dist/index.js";

const usual = { rules: 8, stated: 0, guess: 0.3, vague: false, odds: { right: 0.6, harmful: 0.15 } };

export const worlds = {
  "clear feedback": usual,
  "vague feedback": { ...usual, vague: true },
  "rules never guessed": { ...usual, guess: 0 },
  "weak reflector": { ...usual, odds: { right: 0.3, harmful: 0.25 } },
  "nearly perfect": { ...usual, stated: 8 },
  // Nothing was tuned on this one.
  "twelve rules": { ...usual, rules: 12, stated: 2, guess: 0.2, odds: { right: 0.5, harmful: 0.2 } },
  "often guessed": { ...usual, rules: 6, guess: 0.55, odds: { right: 0.7, harmful: 0.1 } },
};

/** How often the solver follows a rule that is stated rightly, wrongly, or both ways; and what each spare sentence costs. */
const follows = { right: 0.92, wrong: 0.05, both: 0.45 };
const bloat = 0.007;

const filler = (words) => "This sentence stands for ordinary text. ".repeat(words / 6).trim();
const sentences =
  /When a job involves rule-(\d+), (apply the proper method|take the shortcut|stay alert) as in note \d+\./g;

export const lessonsIn = (text) =>
  [...text.matchAll(sentences)].map(([sentence, rule, advice]) => ({ sentence, rule: Number(rule), advice }));
export const brokenIn = (text) => [
  ...new Set([...text.matchAll(/rule-(\d+) broken/g)].map(([, rule]) => Number(rule))),
];

export function simulation(name, seed) {
  const { rules, stated, guess, vague, odds } = worlds[name];
  const deal = seededRandom(seed);
  // Low-numbered rules come up more often.
  const someRule = (random) => Math.floor(rules * random() ** 1.4);
  const task = (id) => ({
    id: `t${id}`,
    prompt: `Job ${id}. ${filler(60)}`,
    rules: [...new Set(range(1 + Math.floor(3 * deal())).map(() => someRule(deal)))],
  });
  const [train, sealed, fresh] = [
    range(16),
    range(30).map((id) => id + 100),
    range(400).map((id) => id + 1000),
  ].map((ids) => ids.map(task));
  const random = seededRandom(seed + 77_777);
  const sentence = (rule, advice) =>
    `When a job involves rule-${rule}, ${advice} as in note ${Math.floor(random() * 1e6)}.`;
  const skill = [filler(240), ...range(stated).map((rule) => sentence(rule, "apply the proper method"))].join(
    "\n\n",
  );

  function chancesUnder(text) {
    const lessons = lessonsIn(text);
    const says = (rule, advice) => lessons.some((lesson) => lesson.rule === rule && lesson.advice === advice);
    const kinds = range(rules).map((rule) => [
      says(rule, "apply the proper method"),
      says(rule, "take the shortcut"),
    ]);
    const spare = lessons.length - kinds.filter(([right]) => right).length;
    return kinds.map(([right, wrong]) => {
      const unaided = wrong ? Math.min(guess, follows.wrong) : guess;
      const aided = wrong ? follows.both : follows.right;
      return (right ? aided : unaided) * Math.max(0, 1 - bloat * spare);
    });
  }

  return {
    ...{ skill, train, sealed },

    /** The expected score on tasks that no optimizer sees. */
    heldOut(text) {
      const chances = chancesUnder(text);
      return mean(fresh.map((item) => mean(item.rules.map((rule) => chances[rule]))));
    },

    solve(text, item) {
      const chances = chancesUnder(text);
      const steps = item.rules.map((rule) => ({ rule, kept: random() < chances[rule] }));
      const mark = ({ rule, kept }) => `rule-${rule} ${kept ? "kept" : "broken"}`;
      const output = `${filler(120)} [${steps.map(mark).join(", ")}]`;
      const score = mean(steps.map(({ kept }) => Number(kept)));
      const checks = vague
        ? [
            {
              criterion: "The result is right.",
              credit: score,
              evidence: score === 1 ? "It is." : "Part of it is wrong.",
            },
          ]
        : steps.map((step) => ({
            criterion: `The result follows rule-${step.rule}.`,
            credit: Number(step.kept),
            evidence: mark(step),
          }));
      return { output, score, checks, tokens: (text.length + item.prompt.length + output.length) / 4 };
    },

    /**
     * One lesson for each kind of failure that is shown, with the same odds whoever asks. A right lesson
     * takes the place of a wrong one, and is not repeated. Vague feedback halves the odds, unless a pass is shown too.
     */
    reflect(shown, currentSkill) {
      const known = lessonsIn(currentSkill);
      return brokenIn(shown).flatMap((rule) => {
        const right = vague && !shown.includes(`rule-${rule} kept`) ? odds.right / 2 : odds.right;
        const draw = random();
        const find = (advice) =>
          known.find((lesson) => lesson.rule === rule && lesson.advice === advice)?.sentence;
        if (draw >= 1 - odds.harmful)
          return [{ rule, text: sentence(random() < 0.5 ? rule : someRule(random), "take the shortcut") }];
        if (draw >= right) return [{ rule, text: sentence(rule, "stay alert") }];
        const [replaces, present] = [find("take the shortcut"), find("apply the proper method")];
        if (present) return replaces ? [{ rule, text: "", replaces }] : [];
        return [{ rule, text: sentence(rule, "apply the proper method"), replaces }];
      });
    },
  };
}
