import { type LessonEdit, range, unique } from "@skills-coach/core";
import { markdownFiles } from "@skills-coach/skill-files";
import { paragraphsOf, placeBeside } from "../editor/place.js";
import type { Search } from "../search.js";
import { authored, literalsOf, offer } from "./from-cases.js";
import { normal } from "./guards.js";

const mostForms = 20;

/** The few texts that the cases choose among in one of their checks. They may start alike, as with "Status: ". */
interface Choice {
  label: string;
  values: string[];
}

function labelOf(forms: readonly string[]): string {
  const label = /^.*[\s:=]/.exec(forms[0] ?? "")?.[0] ?? "";
  return forms.length > 1 && forms.every((form) => form.startsWith(label) && form !== label) ? label : "";
}

function choicesOf(search: Search): Choice[] {
  const lists = authored(search).map(literalsOf);
  return range(lists.reduce((most, list) => Math.max(most, list.length), 0)).flatMap((place) => {
    const texts = lists.flatMap((list) => list[place] ?? []);
    const forms = unique(texts).sort();
    const isClosed =
      forms.length <= Math.min(mostForms, texts.length / 2) && texts.length >= lists.length * 0.8;
    if (!isClosed || forms.some((form) => /[`\n]/.test(form))) return [];
    const label = labelOf(forms);
    return { label, values: forms.map((form) => form.slice(label.length)) };
  });
}

const name = /[\p{L}\p{N}]+(?:[-_][\p{L}\p{N}]+)*/gu;
const namesIn = (text: string): string[] => text.toLowerCase().match(name) ?? [];

/** For each failure on this choice, the value that was expected and the name that the agent wrote in its place. */
function slipsOf({ evidence }: Search, { label, values }: Choice) {
  return evidence.misses.flatMap(({ result: { check }, observation }) => {
    const value = values.find((value) => check.type === "contains" && check.value === label + value);
    const answer = observation.rollout.answer.toLowerCase();
    const start = answer.indexOf(label.toLowerCase());
    const line =
      start === -1
        ? ""
        : answer
            .slice(start + label.length)
            .trim()
            .split("\n")[0];
    const names = namesIn(line ?? "");
    return value === undefined ? [] : { value, written: names.length === 1 ? names[0] : undefined };
  });
}

/** Pairs the skill's own names with the values that the cases expect in their place, the commonest slip first. */
function renamingsOf(search: Search, choice: Choice, stated: string): Map<string, string> {
  const slips = Map.groupBy(slipsOf(search, choice), ({ value, written }) => `${written} ${value}`);
  const renamings = new Map<string, string>();
  for (const [slip] of [...slips.values()].sort((a, b) => b.length - a.length)) {
    if (!slip?.written) continue;
    const { written, value } = slip;
    const isOutdated =
      stated.includes(normal(written)) && !choice.values.map(normal).includes(normal(written));
    const isTaken = renamings.has(written) || [...renamings.values()].includes(value);
    if (isOutdated && !isTaken && !stated.includes(normal(value))) renamings.set(written, value);
  }
  return renamings;
}

/** A name may be a common word too, so it changes only in a paragraph that holds the label or another of the names. */
function rename(
  search: Search,
  passages: Map<string, LessonEdit>,
  choice: Choice,
  renamings: Map<string, string>,
) {
  const signs = [...renamings.keys(), ...namesIn(choice.label).slice(-1)];
  const renamed = new Map<string, string>();
  for (const [file, { text, bodyStart }] of markdownFiles(search.skill)) {
    for (const passage of paragraphsOf(text.slice(bodyStart))) {
      const held = signs.filter((sign) => namesIn(passage).includes(sign));
      if (held.length < 2) continue;
      const key = `${file} ${passage}`;
      const revised = (passages.get(key)?.text ?? passage).replace(name, (word) => {
        const value = renamings.get(word.toLowerCase());
        if (value) renamed.set(word.toLowerCase(), value);
        return value ?? word;
      });
      passages.set(key, { file, action: "replace", passage, text: revised });
    }
  }
  return renamed;
}

function listing({ label, values }: Choice): string {
  const forms = values.map((value) => `\`${label}${value}\``).join(", ");
  return values.length === 1
    ? `Every answer holds ${forms}, written exactly so.`
    : `Every answer holds one of these, written exactly so: ${forms}.`;
}

/**
 * Offers the exact forms that several cases agree on, where the skill lacks one and the agent misses it. A form takes
 * the place of the skill's own name for it. If there is none, the forms are listed.
 */
export async function offerConventions(search: Search): Promise<void> {
  const { skill } = search;
  const stated = normal(
    [...markdownFiles(skill).values()].map(({ text, bodyStart }) => text.slice(bodyStart)).join("\n"),
  );
  const passages = new Map<string, LessonEdit>();
  const additions: LessonEdit[] = [];
  const summary: string[] = [];
  for (const choice of choicesOf(search)) {
    const renamed = rename(search, passages, choice, renamingsOf(search, choice, stated));
    const pairs = [...renamed].map(([old, value]) => `\`${value}\` for "${old}"`);
    if (pairs.length > 0) summary.push(`Write ${pairs.join(", ")}.`);
    const lacking = slipsOf(search, choice).filter(
      ({ value }) => !stated.includes(normal(value)) && ![...renamed.values()].includes(value),
    );
    if (lacking.length === 0) continue;
    additions.push(placeBeside(skill, [choice.label, ...choice.values].join(" "), listing(choice)));
    summary.push(listing(choice));
  }
  const edits = [...passages.values(), ...additions];
  if (summary.length > 0)
    await offer(search, "The skill does not give the forms that the cases expect.", {
      text: summary.join(" "),
      edits,
    });
}
