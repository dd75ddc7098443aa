import { type CheckedSkill, unique } from "@skills-coach/core";
import { wordingOf } from "./vocabulary.js";

const alike = 0.75;
/** Rivals share rare terms. Comparing by one that hundreds of skills use would take time by the square. */
const mostHolders = 200;

/** The words by which a description competes with others. Those with no term of their own compete when they are the same. */
export function descriptionTerms(description: string): string[] {
  const terms = unique(wordingOf(description).terms);
  return terms.length > 0 ? terms : [description.toLowerCase()];
}

/** For each skill, the one of another name whose description has most terms in common with it, if they are alike. */
export function findSimilar(
  members: { checked: CheckedSkill; terms?: string[] }[],
): ({ skill: CheckedSkill; share: number } | undefined)[] {
  const skills = members.map(({ checked }) => checked);
  const holders = new Map<string, number[]>();
  const termSets = members.map((member, index) => {
    const terms = new Set(member.terms ?? descriptionTerms(member.checked.description));
    for (const term of terms) {
      const list = holders.get(term) ?? [];
      holders.set(term, list);
      if (list.length < mostHolders) list.push(index);
    }
    return terms;
  });
  return termSets.map((terms, index) => {
    const lists = [...terms].map((term) => holders.get(term) ?? []).sort((a, b) => a.length - b.length);
    // A description that has none of this one's rarest terms can't have enough of the rest.
    const candidates = new Set(lists.slice(0, Math.floor(terms.size * (1 - alike)) + 1).flat());
    let best: { skill: CheckedSkill; share: number } | undefined;
    for (const candidate of candidates) {
      const [skill, others] = [skills[candidate], termSets[candidate]];
      if (!skill || !others || skill.name === skills[index]?.name) continue;
      if (Math.min(terms.size, others.size) < alike * Math.max(terms.size, others.size)) continue;
      let shared = 0;
      for (const term of terms) if (others.has(term)) shared++;
      const share = shared / (terms.size + others.size - shared);
      if (share >= alike && share > (best?.share ?? 0)) best = { skill, share };
    }
    return best;
  });
}
