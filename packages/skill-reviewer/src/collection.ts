import { type CheckedSkill, count, percent } from "@skills-coach/core";
import { complete, type Selection } from "./catalog.js";
import { inOrder } from "./check-one.js";
import type { Observation } from "./rule.js";
import { findSimilar } from "./similar.js";

export interface CollectionMember {
  checked: CheckedSkill;
  /** The entry file's name. */
  file: string;
  /** Its `descriptionTerms`, if they are known already. */
  terms?: string[];
  /** The skill that it lies in. */
  parent?: CollectionMember;
  /** Its folder is the root of a repository. */
  isRepository: boolean;
  /** Its folder is a link that leaves a folder of skills that OpenClaw reads. */
  linkedOut: boolean;
}

type Note = Pick<Observation, "rule" | "message" | "fix" | "severity">;

const andOthers = (others: number) => (others > 0 ? ` and ${count(others, "other")}` : "");

/** The same skill, kept once for each agent. */
const fingerprint = ({ checked }: CollectionMember) => `${checked.tokens.loaded} ${checked.description}`;

function* duplicateNames(members: CollectionMember[]): Generator<[CollectionMember, Note]> {
  for (const namesakes of Map.groupBy(members, ({ checked }) => checked.name.toLowerCase()).values()) {
    const [first, second] = namesakes;
    if (!first || !second) continue;
    const areCopies = new Set(namesakes.map(fingerprint)).size === 1;
    for (const member of namesakes) {
      const others = (member === first ? second : first).checked.path + andOthers(namesakes.length - 2);
      const note: Note = areCopies
        ? {
            rule: "duplicate-name",
            severity: "info",
            message: `The skill seems to be a copy of ${others}.`,
            fix: "Keep one, and link to it.",
          }
        : {
            rule: "duplicate-name",
            message: `${others} also has the name ${member.checked.name}. Where both are installed, one hides the other.`,
            fix: "Rename one of them.",
          };
      yield [member, note];
    }
  }
}

function* similarDescriptions(members: CollectionMember[]): Generator<[CollectionMember, Note]> {
  const competing = members.filter(({ checked }) => checked.description !== "" && !checked.manualOnly);
  const nearest = findSimilar(competing);
  for (const [index, member] of competing.entries()) {
    const match = nearest[index];
    if (!match) continue;
    const message = `The description shares ${percent(match.share)} of its terms with that of ${match.skill.path}, so an agent may pick either.`;
    yield [
      member,
      { rule: "similar-description", message, fix: "Say in each what sets it apart, or merge the skills." },
    ];
  }
}

function* placements(members: CollectionMember[]): Generator<[CollectionMember, Note]> {
  for (const [parent, children] of Map.groupBy(members, (member) => member.parent)) {
    if (parent?.isRepository) {
      const message = `This skill lies above ${count(children.length, "other")}. Where the whole repository is installed, OpenClaw finds only this one.`;
      yield [parent, { rule: "nested-skill", message, fix: "Move it into a folder of its own." }];
    } else if (parent) {
      const message = `The skill lies inside ${parent.checked.path}. Codex lists it; OpenClaw stops at the outer one.`;
      for (const child of children)
        yield [
          child,
          { rule: "nested-skill", message, fix: "Move it beside the other, or make it a reference of it." },
        ];
    }
  }
  for (const member of members.filter(({ linkedOut }) => linkedOut)) {
    const message = "The folder is a link to another place. In a workspace, OpenClaw skips such a skill.";
    yield [
      member,
      {
        rule: "linked-skill",
        message,
        fix: "Copy the skill, or name its target in skills.load.allowSymlinkTargets.",
      },
    ];
  }
}

/** The skills' results, with the findings added that show only when they are taken together. */
export function checkCollection(all: CollectionMember[], { rules }: Selection): CheckedSkill[] {
  const members = all.filter(({ checked }) => checked.loadsIn.length > 0);
  const notes = [
    ...(rules.has("duplicate-name") ? duplicateNames(members) : []),
    ...(rules.has("similar-description") ? similarDescriptions(members) : []),
    ...placements(all),
  ].filter(([, { rule }]) => rules.has(rule));
  const byMember = Map.groupBy(notes, ([member]) => member);
  return all.map((member) => {
    const added = (byMember.get(member) ?? []).map(([, note]) =>
      complete({ ...note, file: member.file, line: 1 }),
    );
    return { ...member.checked, findings: inOrder([...member.checked.findings, ...added]) };
  });
}
