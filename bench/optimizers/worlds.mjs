// The simulated worlds, as data. simulation.mjs brings one to life.

export const usual = {
  /** How many hidden rules there are, and the most that one task depends on. */
  rules: 8,
  rulesPerTask: 3,
  /** The tasks that a method may learn from. */
  pool: 26,
  /** The rules that the skill starts with, stated rightly and wrongly. */
  stated: [],
  misstated: [],
  /** Rules that no text helps with. */
  unfixable: [],
  /** How often the agent follows a rule unaided, and when the skill states it. */
  guess: 0.3,
  follows: 0.92,
  /** A pass-or-fail check "per rule", "one" for the whole task, or one "vague" script that gives partial credit. */
  checks: "per rule",
  /** The share of rulings that are wrong. */
  misjudged: 0,
  /** The odds of the reflector's ideas. The rest are useless. */
  odds: { right: 0.6, harmful: 0.15 },
  /** The shares of right ideas that close only a part of the gap, and that spoil a stated rule. */
  partial: 0,
  broad: 0,
  /** How often the reflector gives its last idea for a kind of failure again. */
  repeats: 0,
  /** How often the reflector names the right cause of a failure. */
  attribution: 0.8,
};

export const worlds = {
  "clear feedback": usual,
  "vague feedback": { ...usual, checks: "vague" },
  "rules never guessed": { ...usual, guess: 0 },
  "weak reflector": { ...usual, odds: { right: 0.3, harmful: 0.25 } },
  "nearly perfect": { ...usual, stated: [0, 1, 2, 3, 4, 5, 6, 7] },
  "twelve rules": { ...usual, rules: 12, stated: [0, 1], guess: 0.2, odds: { right: 0.5, harmful: 0.2 } },
  "often guessed": { ...usual, rules: 6, guess: 0.55, odds: { right: 0.7, harmful: 0.1 } },
  noisy: { ...usual, guess: 0.65, follows: 0.95 },
  "one check": { ...usual, checks: "one" },
  "partial help": { ...usual, partial: 0.5 },
  "side effects": { ...usual, rules: 10, stated: [7, 8, 9], broad: 0.4 },
  "noisy judge": { ...usual, misjudged: 0.1 },
  "long tail": { ...usual, rules: 24, pool: 52 },
  unfixable: { ...usual, unfixable: [1, 4, 6] },
  "wrong text": { ...usual, misstated: [0, 2, 4, 6] },
  "repeating reflector": { ...usual, repeats: 0.7 },
  "one check and repeats": { ...usual, checks: "one", repeats: 0.7 },
  "zero to half": {
    ...usual,
    rules: 4,
    rulesPerTask: 1,
    guess: 0,
    follows: 0.5,
    checks: "one",
    odds: { right: 1, harmful: 0 },
  },
};
