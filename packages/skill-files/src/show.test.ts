import { range } from "@skills-coach/core";
import { aRollout, skillFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { readSkill, showMarkdown, showWork, textTree } from "./index.js";

const call = (tool, input, output) => ({ type: "tool", tool, input, output, failed: false });

test("every step shows with its result, and every file, however many there are", () => {
  const transcript = range(30).map((step) =>
    call("bash", `run ${step}.`, `${"x".repeat(900)} result ${step}.`),
  );
  const outputs = textTree(Object.fromEntries(range(130).map((file) => [`out/${file}.txt`, "text"])));
  const shown = showWork(aRollout({ transcript, outputs, deleted: ["old.txt"], answer: "Done." }), {
    limit: 80_000,
  });
  for (const { input, output } of transcript)
    expect(shown).toContain(`${input}\n\`\`\`\nIt gave:\n\`\`\`\n${output}`);
  for (const path of [...outputs.keys(), "old.txt"]) expect(shown).toContain(path);
});

test("only the longest texts are cut, and they say so", () => {
  const transcript = [call("bash", "cat big", "y".repeat(1e6)), call("bash", "ls", "z".repeat(2000))];
  const shown = showWork(aRollout({ transcript }), { limit: 10_000 });
  expect(shown.length).toBeLessThan(10_500);
  expect(shown).toContain("z".repeat(2000));
  expect(shown.match(/characters are left out/g)).toHaveLength(1);
});

test("the skill's text is not repeated, and a blind reader is not told that it was read", () => {
  const transcript = [
    call("load_skill", '{"name":"demo"}', "SECRET RULE"),
    call("read_file", '{"path":".agents/skills/demo/references/a.md"}', "SECRET RULE"),
  ];
  const show = (blind) => showWork(aRollout({ transcript }), { limit: 10_000, blind });
  expect(show(false)).toContain("references/a.md");
  expect(show(false)).not.toContain("SECRET");
  expect(show(true)).not.toMatch(/SECRET|demo/);
});

test("a skill shows with all its Markdown, and a long reference does not crowd out the rest", () => {
  const files = { "references/long.md": "w ".repeat(50_000), "references/short.md": "Tankers go north." };
  const shown = showMarkdown(readSkill(skillFolder("Read the references.", files)), 5000);
  expect(shown).toMatch(/Read the references\.[\s\S]*long\.md \(\d+ characters[\s\S]*Tankers go north\./);
  expect(shown.length).toBeLessThan(5300);
});
