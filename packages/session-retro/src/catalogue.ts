import { basename, dirname } from "node:path";
import { type InventorySkill, sum, unique, words } from "@skills-coach/core";
import { skillKey } from "./skill-use.js";

const common = new Set(
  `a about after all also an and any are as ask at be been before but by can could do does for from get give had has have
  help how i if in including into is it its just let like make me mention more my need new no not now of on one only or other
  our out please say see should skill so some such than that the their them then there these they thing this to trigger up us
  use user using via want was we what when whenever where which who why will with work would you your
  add check code create file find fix look run show tell update write`.split(/\s+/),
);

const stem = (word: string) =>
  word.length > 3 ? word.replace(/ies$/, "y").replace(/(?:ing|ed|es|e|s)$/, "") : word;
const commonStems = new Set([...common].map(stem));

function termsOf(text: string): string[] {
  const all = words(text);
  const terms = all.flatMap((word, index) => {
    // A single character of Chinese or Japanese says too little.
    if (word.length === 1)
      return word > "\u3000" && all[index + 1]?.length === 1 ? [word + all[index + 1]] : [];
    return commonStems.has(stem(word)) ? [] : [stem(word)];
  });
  return unique(terms);
}

/** A description may end with what the skill is not for. */
const purposeOf = ({ name, description }: InventorySkill) =>
  `${name} ${description.split(/\b(?:do not (?:use|trigger)|don't use|not for|never use|skip when)\b/i)[0]}`;

/** Looks skills up by any of their names, and by the words of a request. */
export function catalogueOf(skills: readonly InventorySkill[]) {
  const byKey = new Map([
    ...skills.map(({ name, path }) => [skillKey(basename(dirname(path))), name] as const),
    ...skills.map(({ name }) => [skillKey(name), name] as const),
  ]);
  const entries = skills
    .filter((skill) => skill.triggers_by_itself)
    .flatMap((skill) => termsOf(purposeOf(skill)).map((term) => ({ term, name: skill.name })));
  const byTerm = Map.groupBy(entries, ({ term }) => term);

  return {
    find: (name: string): string | undefined => byKey.get(skillKey(name)),
    /** The one skill whose description shares the most words with a request, if it shares enough. It is a guess. */
    match(request: string): string | undefined {
      if (byTerm.size === 0) return;
      const terms = termsOf(request.slice(0, 600));
      // A word that many descriptions hold tells little about any.
      const hits = terms.flatMap(
        (term) => byTerm.get(term)?.map(({ name }, _, all) => ({ name, weight: all.length ** -0.5 })) ?? [],
      );
      const [best, second] = [...Map.groupBy(hits, ({ name }) => name)]
        .map(([name, own]) => ({ name, shared: own.length, weight: sum(own.map(({ weight }) => weight)) }))
        .sort((a, b) => b.weight - a.weight);
      if (!best || best.weight === second?.weight) return;
      return best.shared >= Math.max(2, Math.min(5, terms.length * 0.3)) && best.weight >= 1.4
        ? best.name
        : undefined;
    },
  };
}

export type Catalogue = ReturnType<typeof catalogueOf>;
