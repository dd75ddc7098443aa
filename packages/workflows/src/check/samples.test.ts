import { cpSync, existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { tempFolder } from "@skills-coach/testkit";
import { describe, expect, test } from "vitest";
import { checkSkills } from "./index.js";

const samples = join(import.meta.dirname, "../../../../../shared/samples");

/** Under the folder's original name. The samples lack their other files, so only the frontmatter is judged. */
async function checkSample(file) {
  const [top, ...inner] = dirname(file).split("/");
  const dir = join(tempFolder(), top.replace(/^.*?--/, ""));
  cpSync(join(samples, "skills", top), dir, { recursive: true });
  const { skills } = await checkSkills({ paths: [dir], only: ["frontmatter", "collection"] });
  return skills.find(({ path }) => path === join(dir, ...inner));
}

const all = ["claude-code", "codex", "openclaw"];

/** The readings that are more than "Loads" or "Won't load". */
const particular = {
  "daymade--competitors-analysis": { loadsIn: ["claude-code", "codex"], rule: "unquoted-value" },
  "daymade--benchmark-due-diligence": { rule: "description-cut" },
  "IvanMurzak--assets-delete": { loadsIn: ["claude-code", "openclaw"], rule: "byte-order-mark" },
  "KaiserWhoLearns--maven-build-lifecycle": { loadsIn: ["claude-code"], rule: "file-name" },
  "microsoft--.squad-templates": { loadsIn: [], rule: "template" },
  "minimize-latency": { rule: "nested-skill" },
  "LeoYeAI--baidu-search": { requires: { bins: ["python3"], env: ["BAIDU_API_KEY"] } },
  "LeoYeAI--pdf-extract": { requires: { bins: ["pdftotext"] } },
  "LeoYeAI--todo-tracker-safe": { requires: { bins: ["bash", "grep", "awk", "sed"] } },
  "LeoYeAI--openai-whisper": { rule: "legacy-metadata", requires: { bins: [] } },
  "anthropics--example-command": { rule: "description-brackets" },
  "anthropics--claude-api": { rule: "description-too-long" },
  "mattpocock--grill-me": { manualOnly: true },
  "github--quality-playbook": { loadsIn: ["claude-code", "codex"], rule: "file-too-large" },
};

describe.runIf(existsSync(samples))("public skill files (skipped unless ../shared/samples exists)", () => {
  const table = existsSync(samples) ? readFileSync(join(samples, "README.md"), "utf8") : "";
  const rows = table.split("\n").filter((line) => /^\| `\S+\/skill\.md`/i.test(line));

  test.each(rows.map((row) => [row.split("`")[1], row.split(" | ").at(-1)]))(
    "%s: %s",
    async (file, reading) => {
      const skill = await checkSample(file);
      const usual = reading.startsWith("Won't load") ? [] : all;
      const { rule, loadsIn = usual, ...rest } = particular[basename(dirname(file))] ?? {};
      const severities = skill.findings.map(({ severity }) => severity);
      expect(skill).toMatchObject({ loadsIn, ...rest });
      expect(severities.includes("error")).toBe(loadsIn.length < 3 && rule !== "template");
      if (/off spec|warn/.test(reading)) expect(severities).toContain("warning");
      if (reading === "Loads |")
        expect(skill.findings.filter(({ rule }) => !rule.endsWith("-key"))).toEqual([]);
      if (rule) expect(skill.findings.map((finding) => finding.rule)).toContain(rule);
    },
  );
});
