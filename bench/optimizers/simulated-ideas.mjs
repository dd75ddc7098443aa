// What the simulated reflector thinks. Its odds are the same whoever asks.
import { brokenIn, lessonsIn, sentenceFor } from "./sentences.mjs";
import { helps, spoiledBy } from "./simulated-agent.mjs";

export function createReflector(design, random, someRule) {
  const lastIdeas = new Map();
  const newNote = () => Math.floor(random() * 1e6);

  function rightKind() {
    const draw = random();
    if (draw < design.partial) return "partial";
    return draw < design.partial + design.broad ? "broad" : "right";
  }

  /** Vague feedback halves the odds of a right idea, unless a pass is shown too. */
  function freshIdea(rule, shown) {
    const { right, harmful } = design.odds;
    const isBlind = design.checks === "vague" && !shown.includes(`rule-${rule} kept`);
    const draw = random();
    const note = newNote();
    if (draw >= 1 - harmful) return { about: random() < 0.5 ? rule : someRule(random), kind: "wrong", note };
    if (draw >= (isBlind ? right / 2 : right)) return { about: rule, kind: "useless", note };
    return { about: rule, kind: rightKind(), note };
  }

  /** Half of the repeats are word for word. */
  function nextIdea(rule, shown) {
    const last = lastIdeas.get(rule);
    if (last && random() < design.repeats) return random() < 0.5 ? last : { ...last, note: newNote() };
    lastIdeas.set(rule, freshIdea(rule, shown));
    return lastIdeas.get(rule);
  }

  /** A right idea mends what is there before it adds anything, and is not offered if the skill has it. */
  function toEdit(rule, idea, known) {
    const text = sentenceFor(idea.about, idea.kind, idea.note);
    if (!helps(idea)) return { rule, text };
    const culprit = known.find(
      (lesson) => lesson.kind === "broad" && spoiledBy(design, lesson.rule) === rule,
    );
    if (culprit)
      return { rule, text: sentenceFor(culprit.rule, "right", idea.note), replaces: culprit.sentence };
    const own = known.filter((lesson) => lesson.rule === rule);
    const wrong = own.find(({ kind }) => kind === "wrong")?.sentence;
    const present = own.filter(helps);
    if (present.length === 0) return { rule, text, replaces: wrong };
    if (wrong) return { rule, text: "", replaces: wrong };
    const isFuller = idea.kind !== "partial" && present.every(({ kind }) => kind === "partial");
    return isFuller ? { rule, text, replaces: present[0].sentence } : undefined;
  }

  return function reflect(shown, currentSkill) {
    const known = lessonsIn(currentSkill);
    return brokenIn(shown).flatMap((rule) => toEdit(rule, nextIdea(rule, shown), known) ?? []);
  };
}
