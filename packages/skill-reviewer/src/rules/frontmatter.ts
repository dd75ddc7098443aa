import { type Edit, lineAt } from "@skills-coach/core";
import {
  type Frontmatter,
  type FrontmatterEntry,
  frontmatterBlockOf,
  isUtf8Text,
  textOf,
} from "@skills-coach/skill-files";
import { insert, type ReviewInput, type Rule, type RuleFinding, replace } from "../rule.js";

type Fault = Pick<RuleFinding, "rule" | "message" | "fix" | "edits" | "severity" | "agents"> & {
  at?: number;
};

/** The keys whose value OpenClaw puts in quotes when YAML rejects it. */
const mendedByOpenClaw = /^(description|read_when|summary)$/;

const unseen = "Codex and OpenClaw skip the skill";

/** Where other text follows the keys at once, it may be the rest of the last value. */
function closing(file: string, text: string, end: number): Edit[] {
  const after = text.slice(end, end + 8);
  if (after.startsWith("---#")) return [insert(file, end + 3, "\n")];
  return /^(\s|#|$)/.test(after) ? [insert(file, end, "---\n")] : [];
}

function placementFault(file: string, text: string, block: Frontmatter): Fault | undefined {
  const bom = text.startsWith("\uFEFF") ? 1 : 0;
  if (block.placement === "missing" && text.startsWith("---\r", bom)) {
    return {
      rule: "frontmatter-missing",
      message: "The lines end in a lone carriage return, which hides the frontmatter from strict readers.",
      fix: "Save the file with LF line ends.",
    };
  }
  if (block.placement === "missing") {
    return {
      rule: "frontmatter-missing",
      message: `There is no frontmatter, so ${unseen}.`,
      fix: "Start the file with a name and a description between two --- lines.",
    };
  }
  if (block.placement === "unclosed") {
    return {
      rule: "frontmatter-unclosed",
      message: `The frontmatter is never closed, so ${unseen}.`,
      fix: "Close it with a --- line.",
      at: block.end,
      edits: block.description ? closing(file, text, block.end) : [],
    };
  }
  if (block.placement === "late") {
    const above = text.slice(bom, block.start).trim();
    const moved = above === "" ? [] : [insert(file, block.end, `\n${above}\n`)];
    const movable = /^(<!--[\s\S]*-->|# .*)?$/.test(above);
    return {
      rule: "frontmatter-not-first",
      message: `The frontmatter does not start on line 1, so ${unseen}.`,
      fix: "Move the frontmatter to the top of the file.",
      at: block.start,
      edits: movable ? [replace(file, { start: bom, end: block.start }, ""), ...moved] : [],
    };
  }
}

function valueFault(file: string, text: string, entry: FrontmatterEntry): Fault | undefined {
  const raw = text.slice(entry.start, entry.end);
  if (!entry.needsQuotes && !raw.includes("#")) return undefined;
  const quoted = [replace(file, entry, JSON.stringify(entry.literal))];
  const fault = { fix: `Put quotes around the value of ${entry.key}.`, at: entry.start };
  if (entry.needsQuotes) {
    // In a value that opens with a quote and ends with one, or never closes it, which quotes are text is a guess.
    const evident = !/^["']/.test(raw) || (!/["']$/.test(raw) && raw.includes(raw.charAt(0), 1));
    const invalid = { ...fault, rule: "unquoted-value", edits: evident ? quoted : [] } as const;
    const problem = `The value of ${entry.key} is not valid YAML`;
    if (mendedByOpenClaw.test(entry.key) && !raw.includes("\n")) {
      return {
        ...invalid,
        severity: "warning",
        message: `${problem}. Agents mend it; strict readers reject the skill.`,
      };
    }
    return { ...invalid, agents: ["openclaw"], message: `${problem}, so OpenClaw skips the skill.` };
  }
  const comment =
    /^[^"'|>[{]/.test(raw) && /^(description|when_to_use)$/.test(entry.key) && /(\S?\s*)\s#(.*)/.exec(raw);
  if (!comment) return undefined;
  const [, before = "", after = ""] = comment;
  const meantAsComment =
    /^\s*(todo|fixme|note|noqa)/i.test(after) || (/^\s/.test(after) && /[.\s]$/.test(before));
  if (meantAsComment) return undefined;
  const message = `YAML reads " #" as the start of a comment, so ${entry.key} is cut short before "#${after.trim().slice(0, 40)}".`;
  return { ...fault, rule: "description-cut", message, edits: quoted };
}

const offsetOfLine = (text: string, line: number) => text.split("\n", line - 1).join("\n").length + 1;

function contentFault(text: string, block: Frontmatter): Fault | undefined {
  if (block.error) {
    const { line, message } = block.error;
    return {
      rule: "frontmatter-invalid",
      at: offsetOfLine(text, line),
      message: `The frontmatter is not valid YAML, so ${unseen}: ${message}.`,
      fix: text.slice(0, block.end).includes("\u00a0")
        ? "Replace its no-break spaces with plain ones."
        : "Correct the YAML.",
    };
  }
  if (!block.description) {
    return {
      rule: "description-missing",
      message: `There is no description, so ${unseen}.`,
      fix: "Add a description that says what the skill does and when to use it.",
    };
  }
}

function fileFaults({ skill, existsAbove }: ReviewInput, text: string): Fault[] {
  const { entry: file, files } = skill;
  const faults: Fault[] = [];
  if (!isUtf8Text(files.get(file)?.content ?? Buffer.alloc(0))) {
    faults.push({
      rule: "encoding",
      message: "The file is not UTF-8, which agents expect, so they garble its text or skip the skill.",
      fix: "Save it as UTF-8.",
    });
  }
  if (file !== "SKILL.md") {
    // It may be a page that others link to by this name: a wiki's, with no description, or one of a skill around it.
    const isPage = !frontmatterBlockOf(skill).description || existsAbove?.("SKILL.md");
    const edits: Edit[] = isPage ? [] : [{ type: "rename", file, to: "SKILL.md" }];
    faults.push({
      rule: "file-name",
      message: `The file is named ${file}, so Codex does not find it, nor does OpenClaw on a case-sensitive disk.`,
      fix: "Rename it to SKILL.md.",
      edits,
    });
  }
  if (text.startsWith("\uFEFF")) {
    const edits = [replace(file, { start: 0, end: 1 }, "")];
    faults.push({
      rule: "byte-order-mark",
      message: "The file starts with a byte order mark, so Codex skips the skill.",
      fix: "Remove the byte order mark.",
      edits,
    });
  }
  return faults;
}

export const frontmatter: Rule = {
  topic: "frontmatter",
  title: "The frontmatter loads whole in every agent",
  find(input) {
    const { skill } = input;
    const file = skill.entry;
    const text = textOf(skill.files, file);
    const block = frontmatterBlockOf(skill);
    const faults = [
      ...fileFaults(input, text),
      placementFault(file, text, block) ?? contentFault(text, block),
      // In a block that quotes don't mend, where a value ends is not known.
      ...(block.error ? [] : block.entries).map((entry) => valueFault(file, text, entry)),
    ];
    return faults.flatMap((fault): RuleFinding[] => {
      if (!fault) return [];
      const { at = 0, ...rest } = fault;
      return [
        { ...rest, subject: "frontmatter", category: "invalid_frontmatter", file, line: lineAt(text, at) },
      ];
    });
  },
};
