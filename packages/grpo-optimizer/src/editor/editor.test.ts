import { lessonSchema } from "@skills-coach/core";
import { skillFromFiles, textOf, textTree } from "@skills-coach/skill-files";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { placeEdit } from "./place.js";
import { renderLessons } from "./render.js";

const head = "---\nname: demo\ndescription: Send tankers to the inner quay.\n---\n";
const skillOf = (body, files = {}) => skillFromFiles("demo", textTree({ "SKILL.md": head + body, ...files }));

function edited(skill, action, passage, text) {
  const edits = placeEdit(skill, { action, passage, text });
  return edits.length === 0 ? undefined : renderLessons(skill, [{ domain: "markdown", edits }]);
}

const inner = "Send tankers to the inner quay.";
const outer = "Send tankers to the outer quay.";

test("a passage is replaced in every file and every place, and never in the frontmatter", () => {
  const skill = skillOf(`1. ${inner}\n\n- [ ] send tankers to the inner quay\n`, {
    "references/berths.md": `# Berths\r\n\r\nSend tankers to the\r\ninner quay. Always.\r\n`,
  });
  const { files } = edited(skill, "replace", `1. ${inner}`, `1. ${outer}`);
  expect(textOf(files, "SKILL.md")).toBe(`${head}1. ${outer}\n\n- [ ] send tankers to the outer quay\n`);
  expect(textOf(files, "references/berths.md")).toBe(
    "# Berths\r\n\r\nSend tankers to the\r\nouter quay. Always.\r\n",
  );
});

test.each([
  ["Send **tankers** to the inner quay.", inner, outer, "Send **tankers** to the outer quay."],
  ["Send tankers to the **inner quay**.", inner, outer, "Send tankers to the **outer quay**."],
  ["**Send tankers** to the inner quay.", inner, "Moor ships outside.", "Moor ships outside."],
  [
    "Don’t use the `inner` quay.",
    "Don't use the inner quay.",
    "Don't use the outer quay.",
    "Don’t use the `outer` quay.",
  ],
  ["把油轮送到内港。", "送到内港", "送到外港", "把油轮送到外港。"],
  ["The winner is inner.", "inner", "outer", "The winner is outer."],
  [
    "```sh\nberth inner\nlog inner\n```",
    "berth inner\nlog inner",
    "berth outer\nlog outer",
    "```sh\nberth outer\nlog outer\n```",
  ],
  [
    "1. Run:\n\n   ```sh\n   berth inner\n   log inner\n   ```",
    "berth inner\nlog inner",
    "berth outer\nlog outer",
    "1. Run:\n\n   ```sh\n   berth outer\n   log outer\n   ```",
  ],
])("replacing keeps the author's form: %j", (body, passage, text, expected) => {
  expect(edited(skillOf(body), "replace", passage, text).body).toBe(expected);
});

test.each([
  [`Greet. ${inner} Log it.`, "Greet. Log it."],
  [`${inner} Log it.`, "Log it."],
  [`Greet.\n\n${inner}\n\nLog it.`, "Greet.\n\nLog it."],
  [`- Greet.\n- **${inner}**\n- Log it.`, "- Greet.\n- Log it."],
  ["Greet, and send tankers to the inner quay.", "Greet, and."],
])("deleting leaves no empty line, item or mark: %j", (body, expected) => {
  expect(edited(skillOf(body), "replace", inner, "").body).toBe(expected);
});

test.each([
  ["Greet the pilot. Log it.", "Greet the", "Wave.", "Greet the pilot. Wave. Log it."],
  ["- Greet\n- Log", "Greet", "Wave", "- Greet\n- Wave\n- Log"],
  ["1. Greet.\n2. Log.", "Greet.", "2. Wave.", "1. Greet. Wave.\n2. Log."],
  ["## Ships\nGreet.", "## Ships", "Wave.", "## Ships\n\nWave.\nGreet."],
  ["| a | b |\n| - | - |\n| x | y |", "x | y", "| z | w |", "| a | b |\n| - | - |\n| x | y |\n| z | w |"],
  ["```\n  greet\n\nlog\n```", "greet", "wave", "```\n  greet\n  wave\n\nlog\n```"],
  [
    "Ferries go north.\n\nLog it.",
    "",
    "Small ferries wait.",
    "Ferries go north.\n\nSmall ferries wait.\n\nLog it.",
  ],
])("new text takes the form of its place: %j", (body, passage, text, expected) => {
  expect(edited(skillOf(body), "insert", passage, text).body).toBe(expected);
});

test("a section is rewritten down to the next heading of its rank", () => {
  const body = "## Berths\n\nOld.\n\n```\n# not a heading\n```\n\n### Detail\n\nOld too.\n\n## Logs\n\nStay.";
  expect(edited(skillOf(body), "rewrite_section", "Berths", "New.").body).toBe(
    "## Berths\n\nNew.\n\n## Logs\n\nStay.",
  );
});

test("a passage that is not there is never added at the end", () => {
  expect(edited(skillOf("Greet the pilot."), "replace", inner, outer)).toBeUndefined();
});

test("a lesson from a file of version 1 is read and made", () => {
  const stored = (replaces) => ({
    id: "L1",
    domain: "markdown",
    text: "Wave.",
    edit: { file: "SKILL.md", replaces, with: "Wave." },
    failure: "",
    taskIds: [],
    evidence: "",
  });
  const lessons = ["Greet.", null].map((replaces) => lessonSchema.parse(stored(replaces)));
  expect(renderLessons(skillOf("Greet. Log it.\n"), lessons).body).toBe("Wave. Log it.\n\n- Wave.");
});

test("whatever the layout, replacing a word changes that word and nothing else", async () => {
  const word = fc.constantFrom("send", "ship", "quay", "north", "pilot");
  const dress = fc.constantFrom("", "", "**", "`", "_");
  const gap = fc.constantFrom(" ", "  ", "\n", "\r\n");
  const pieces = fc.array(fc.tuple(word, dress, gap), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.property(pieces, pieces, dress, (before, after, mark) => {
      const write = (some) =>
        some.map(([text, around, space]) => `${around}${text}${around}${space}`).join("");
      const plain = (some) => some.map(([text]) => text).join(" ");
      const body = (key) => `${write(before)}${mark}${key}${mark} ${write(after)}end`;
      const quote = (key) => `${plain(before)} ${key} ${plain(after)}`;
      const { files } = edited(skillOf(body("inner")), "replace", quote("inner"), quote("outer"));
      expect(textOf(files, "SKILL.md")).toBe(head + body("outer"));
    }),
  );
});
