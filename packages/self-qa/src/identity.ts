import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unique, words } from "@skills-coach/core";
import { decode } from "@skills-coach/skill-files";
import { parseSkillId } from "./skill-id.js";

export interface Identity {
  /** The texts of IDENTITY.md and SOUL.md, in that order. Null for one that is absent. */
  identity: string | null;
  soul: string | null;
}

export function readIdentity(workspace: string): Identity {
  const names = readdirSync(workspace).sort();
  function read(wanted: string): string | null {
    const name = names.find((found) => found.toLowerCase() === wanted);
    return name && existsSync(join(workspace, name)) ? decode(readFileSync(join(workspace, name))) : null;
  }
  return { identity: read("identity.md"), soul: read("soul.md") };
}

/** What follows each heading or `Label:` that matches: the rest of its line, and the lines that belong to it. */
function fields(text: string, label: RegExp): { label: string; lines: string[] }[] {
  const found: { label: string; lines: string[] }[] = [];
  let open: { lines: string[]; holds(line: string): boolean } | undefined;
  const indentOf = (line: string) => line.length - line.trimStart().length;
  for (const marked of text.split("\n").filter((line) => line.trim() !== "")) {
    const line = marked.replace(/\*\*|__/g, "");
    const [, lead = "", name = "", rest = ""] = /^([\s#*+-]*)([^:：]*)[:：]?(.*)$/s.exec(line) ?? [];
    const isHeading = lead.includes("#");
    if (!(label.test(name.trim()) && (isHeading || /[:：]/.test(line) || marked !== line))) {
      if (open?.holds(line)) open.lines.push(line);
      else open = undefined;
      continue;
    }
    const lines = rest.trim() ? [rest] : [];
    const isItem = lead.trim() !== "";
    const holds = (next: string) => {
      if (isHeading) return !next.startsWith("#");
      return indentOf(next) > indentOf(line) || (!isItem && !rest.trim() && /^([*+-]|\d+\.) /.test(next));
    };
    open = { lines, holds };
    found.push({ label: name, lines });
  }
  return found;
}

const signs: Record<string, RegExp> = {
  finance:
    /\b(financ(e|ial)|invest(ing|ments?|ors?)|stocks|stock market|equities|trading|earnings|fintech|banking)\b|金融|投资|股票/gi,
  ecommerce:
    /\b(e[- ]?commerce|online (store|shop|retail)|shopify|shopee|lazada|amazon (sellers?|listings?|fba)|dropshipping)\b|电商|电子商务/gi,
};

/** The domain whose words the text uses most, unless it is a tie. */
function hintedDomain(text: string, domains: readonly string[]): string | undefined {
  const [first, second] = Object.entries(signs)
    .filter(([domain]) => domains.includes(domain))
    .map(([domain, pattern]) => ({ domain, hits: text.match(pattern)?.length ?? 0 }))
    .sort((a, b) => b.hits - a.hits);
  return first && first.hits > (second?.hits ?? 0) ? first.domain : undefined;
}

/** A stated domain counts before the words that the files use, and IDENTITY.md before SOUL.md. */
export function detectDomain({ identity, soul }: Identity, domains: readonly string[]): string {
  const texts = [identity ?? "", soul ?? ""];
  const stated = texts
    .flatMap((text) => fields(text, /^((my|current|primary) )?domain$|^领域$/i))
    .map(({ lines }) => lines[0])
    .find(Boolean);
  if (!stated) return texts.map((text) => hintedDomain(text, domains)).find(Boolean) ?? "general";
  const spaced = (text: string) => ` ${words(text).join(" ")} `;
  const [named] = domains
    .map((domain) => ({ domain, at: spaced(stated).indexOf(spaced(domain)) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  return named?.domain ?? hintedDomain(stated, domains) ?? "general";
}

function idsIn(line: string, required: boolean): string[] {
  const item = line.replace(/^\s*([*+-]|\d+\.)\s+(\[[ x]\]\s+)?/i, "").trim();
  if (/\boptional\b/i.test(item)) return [];
  // What follows a colon, a dash or a bracket describes the skill.
  const [names = ""] = item.split(/:\s| [-–—] | ?\(/);
  const parts = names.split(/[,，、]/).map((part) => part.trim().replace(/^\[|\]$/g, ""));
  const ids = parts.map((part) => {
    const bare = part.replace(/^[`"']|[`"']$/g, "");
    // Under a plain "Skills", a word such as "fact-checking" may be a talent and no package.
    const isRequired = required || /\brequired\b|必[需备]/i.test(item);
    return isRequired && !/^none$/i.test(bare) ? parseSkillId(bare) : undefined;
  });
  const isProse = parts.some((part) => part.includes(" "));
  return isProse ? [] : ids.filter((id) => id !== undefined);
}

/** The ids that IDENTITY.md marks as required. */
export function requiredSkills({ identity }: Identity): string[] {
  const label = /^((my|core|installed|required)[ _-])?skills?( list| required)?$|^(必需|必备)?技能$/i;
  return unique(
    fields(identity ?? "", label).flatMap((field) =>
      field.lines.flatMap((line) => idsIn(line, /required|必/i.test(field.label))),
    ),
  );
}
