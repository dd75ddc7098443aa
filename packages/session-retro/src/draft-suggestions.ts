import { readFileSync } from "node:fs";
import {
  type Inventory,
  type Model,
  messageOf,
  type StageContext,
  type Suggestion,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { applyEdits, locate, textOf } from "@skills-coach/skill-files";
import { skillOfText } from "./discover-skills.js";
import { type Draft, draftPrompt } from "./draft-prompt.js";
import type { Finding } from "./findings.js";
import { transcriptOf } from "./judge.js";
import { diffOfEntry, proposalsFrom } from "./proposals.js";

const largestEdit = 1500;

function edited(text: string, { passage, replacement }: Draft): string {
  if (Math.max(passage.length, replacement.length) > largestEdit) throw new Error("It rewrites too much.");
  const skill = skillOfText("skill", text);
  const span = locate(skill, "SKILL.md", passage);
  return textOf(
    applyEdits(skill, [{ type: "splice", file: "SKILL.md", text: replacement, ...span }]).files,
    "SKILL.md",
  );
}

function newSkill({ name, description, replacement }: Draft): string {
  if (!replacement.trim()) throw new Error("The new skill has no instructions.");
  return `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n\n${replacement.trim()}\n`;
}

/** Has a model draft an edit for each finding, or say why there is none. Gives what a suggestions file holds. */
export async function draftSuggestions(
  input: { inventory: Inventory; findings: readonly Finding[]; runFolder: string },
  { model, signal, onEvent }: { model: Model } & StageContext,
) {
  const { inventory, findings, runFolder } = input;
  const suggestions: Suggestion[] = [];
  /** Each edit builds on those before it. */
  const texts = new Map<string, string>();

  /** Gives the reason if there is no suggestion. */
  async function suggest(finding: Finding): Promise<string | undefined> {
    const session = finding.sessions.find(({ sampled }) => sampled);
    if (!session) return "No scored session shows what an edit should change.";
    const involved = finding.skill
      ? [finding.skill]
      : [...session.skills_used, ...session.missed.map(({ skill }) => skill)];
    const skill = inventory.skills.find(({ name }) => involved.includes(name));
    const skillText = skill && (texts.get(skill.name) ?? readFileSync(skill.path, "utf8"));
    const prompt = draftPrompt({
      finding: finding.text,
      transcript: transcriptOf(session),
      skillText,
      skills: inventory.skills,
    });
    const draft = await ask(model, prompt, { temperature: 0, signal });
    if (!draft) return "The model gave no usable answer.";
    if (draft.action === "none") return draft.reason;
    try {
      if ((draft.action === "edit") !== Boolean(skill))
        throw new Error(skill ? `${skill.name} covers this job.` : "No skill was involved.");
      if (draft.replacement.includes("[REDACTED:")) throw new Error("It quotes a secret.");
      const name = skill?.name ?? draft.name;
      const text = skillText === undefined ? newSkill(draft) : edited(skillText, draft);
      const change = draft.change.trim() || draft.reason;
      const suggestion = {
        skill: name,
        change,
        evidence: draft.reason,
        sessions: [session.meta.id],
        diff: diffOfEntry(skillText, text),
      };
      if (!skill && (texts.has(name) || inventory.skills.some((other) => other.name === name)))
        throw new Error(`${name} exists.`);
      const [fault] = proposalsFrom([...suggestions, suggestion], inventory, runFolder).errors;
      if (fault) throw new Error(fault);
      suggestions.push(suggestion);
      texts.set(name, text);
    } catch (error) {
      return `The model's draft was turned down. ${messageOf(error)}`;
    }
  }

  const no_suggestion: { finding: string; reason: string }[] = [];
  onEvent?.({ type: "stage", title: "Drafting edits" });
  onEvent?.({ type: "progress", remaining: findings.length });
  for (const finding of findings) {
    const reason = await suggest(finding);
    if (reason) no_suggestion.push({ finding: finding.text, reason });
    onEvent?.({ type: "step" });
  }
  return { suggestions, no_suggestion };
}
