import { type Domain, describeCheck, isCoachError, unique } from "@skills-coach/core";
import { markdownFiles } from "@skills-coach/skill-files";
import { nearest, paragraphsOf } from "../editor/place.js";
import type { Cause, Miss, Wording } from "../evidence.js";
import type { Search } from "../search.js";
import { type Admission, admit, type Idea, namedCause } from "./admit.js";
import { codePrompt } from "./code-prompt.js";
import { filesAtFault } from "./files-at-fault.js";
import { paragraphPrompt } from "./paragraph-prompt.js";
import { reflectPrompt } from "./reflect-prompt.js";
import { showExperience, showFailures } from "./show-failures.js";

const shownSimply = 5;
const roomWhenSimple = 8000;

const numbered = (misses: readonly Miss[], numbers: number[]) =>
  unique(numbers).flatMap((number) => misses[number - 1] ?? []);

async function markdownIdeas(
  search: Search,
  misses: readonly Miss[],
  shown: string,
): Promise<Idea[] | undefined> {
  const reply = await search.ask(
    reflectPrompt(search.skill, search.settings.markdown?.focusAreas ?? [], { shown, amount: misses.length }),
  );
  return reply?.lessons.map(({ failures, edits, ...idea }) => ({
    ...idea,
    misses: numbered(misses, failures),
    edits: edits.map(({ action, passage, text }) =>
      action === "delete" ? { action: "replace", passage, text: "" } : { action, passage, text },
    ),
  }));
}

async function codeIdeas(
  search: Search,
  misses: readonly Miss[],
  shown: string,
): Promise<Idea[] | undefined> {
  const files = filesAtFault(search, misses);
  const reply = await search.ask(codePrompt(files, search.settings.code?.focusAreas ?? [], shown));
  return reply?.patches.map(({ failures, summary, file, passage, replacement, ...idea }) => ({
    ...idea,
    misses: numbered(misses, failures),
    summary: `${file}: ${summary}`,
    edits: [{ file, action: "replace", passage, text: replacement }],
    objection: files.has(file) ? undefined : `${file} is not among the files that may be edited.`,
  }));
}

/** Takes the commonest failure and the paragraph nearest to it, so that the model only has to write. */
async function reflectSimply(search: Search, misses: readonly Miss[]): Promise<Admission> {
  const groups = [...Map.groupBy(misses, ({ index }) => index).values()].sort((a, b) => b.length - a.length);
  const group = groups[0] ?? [];
  const shown = group.slice(0, shownSimply);
  const subject = shown.map(
    ({ result, observation }) => `${describeCheck(result.check)} ${observation.rollout.answer}`,
  );
  const paragraphs = [...markdownFiles(search.skill).values()].flatMap(({ text, bodyStart }) =>
    paragraphsOf(text.slice(bodyStart)),
  );
  const passage = nearest(paragraphs, subject.join(" ")) ?? paragraphs[0];
  const reply =
    passage && (await search.ask(paragraphPrompt(passage, showFailures(search, shown, roomWhenSimple))));
  if (!reply) return {};
  const rival = search.evidence.wordings.find(({ lesson }) => lesson.edits[0]?.passage === passage);
  return admit(search, "markdown", {
    misses: group,
    cause: reply.mistake,
    known: rival?.cause.id ?? null,
    edits: [{ action: "replace", passage, text: reply.corrected_paragraph }],
  });
}

/**
 * Asks the model what causes these failures, and for edits. What can't be used goes back to it once, with the
 * reason. A model that still gives nothing usable is asked in a simpler way from then on.
 */
export async function reflect(
  search: Search,
  domain: Domain,
  misses: readonly Miss[],
  { statusOf, solved }: { statusOf(wording: Wording): string; solved?: ReadonlySet<Cause> },
): Promise<Wording[]> {
  const admissions: Admission[] = [];
  const isSimple = () => domain === "markdown" && search.asksSimply;
  const shown = showExperience(search, domain, statusOf) + showFailures(search, misses);

  async function attempt(text: string): Promise<Admission[] | undefined> {
    const ideas = await (domain === "code" ? codeIdeas : markdownIdeas)(search, misses, text);
    const results: Admission[] = [];
    // Edits for a cause that nothing shows would only cost rollouts.
    const aimed = ideas?.filter((idea) => idea.misses.length > 0 || namedCause(search, idea));
    for (const idea of (aimed?.length ? aimed : ideas) ?? [])
      results.push(await admit(search, domain, idea, solved));
    admissions.push(...results);
    return ideas && results;
  }

  if (!isSimple()) {
    const outages = search.outages.length;
    // A provider turns down a prompt that is too long for its model, and the simple one is short.
    const first = await attempt(shown).catch((error) => {
      if (domain === "code" || !isCoachError(error, "model")) throw error;
    });
    const refusals = first?.flatMap(({ refusal }) => refusal ?? []) ?? [];
    if (refusals.length > 0)
      await attempt(
        `${shown}\n\nThese edits of yours could not be used. Give them again, corrected, and no others:\n- ${refusals.join("\n- ")}`,
      );
    const isUseless = (!first || refusals.length > 0) && admissions.every(({ refusal }) => refusal);
    const hasHelped = search.evidence.wordings.some(({ source }) => source === "reflector");
    search.asksSimply ||=
      domain === "markdown" && isUseless && !hasHelped && search.outages.length === outages;
  }
  if (isSimple()) admissions.push(await reflectSimply(search, misses));
  return admissions.flatMap(({ wording }) => wording ?? []);
}
