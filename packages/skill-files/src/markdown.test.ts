import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { scanMarkdown } from "./index.js";

const numRuns = Number(process.env.FUZZ_RUNS ?? 2000);
const texts = (passages) => passages.map(({ text }) => text);

test("links and paths are found in prose, and not in code", () => {
  const markdown = scanMarkdown(
    [
      "# Guide",
      'See [a](a.md "A"), ![b](<my b.png>), [web](https://x.test/c.md), `scripts/d.py` and references/e.md.',
      "`[not](f.md)` is how to link.",
      "[g]: g.md",
      "",
      "    [indented](h.md)",
      "1. A step",
      "",
      "    [in the step](i.md)",
      "   ~~~",
      "   [fenced](j.md)",
      "   ~~~",
    ].join("\r\n"),
  );
  expect(texts(markdown.links)).toEqual(["a.md", "my b.png", "g.md", "i.md"]);
  expect(texts(markdown.paths)).toEqual(["scripts/d.py", "references/e.md"]);
  expect(markdown.blocks.map(({ heading }) => heading)).toEqual(["Guide", "Guide"]);
});

const line = fc
  .tuple(
    fc.constantFrom("", "", "", " ", "  ", "   ", "    ", "      ", "\t", "> ", "- ", "1. ", "  - "),
    fc.constantFrom("", "", "word", "word", "```", "```sh", "````", "~~~", "# word", "***", "``` a `b`"),
  )
  .map(([indent, content]) => (content === "" ? "" : indent + content));

test("code is told from prose as markdown-it tells it", async () => {
  const reference = new MarkdownIt();
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      let next = 0;
      const text = `${lines.join("\n").replaceAll("word", () => `w${next++}`)}\n`;
      const words = (code) => code.match(/w\d+/g) ?? [];
      const expected = reference
        .parse(text, {})
        .filter(({ type }) => type === "fence" || type === "code_block");
      expect(texts(scanMarkdown(text).blocks).map(words)).toEqual(
        expected.map(({ content }) => words(content)),
      );
    }),
    { numRuns },
  );
});
