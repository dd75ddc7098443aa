import { detectCapabilities } from "@skills-coach/capability-detector";
import { redactDeep } from "@skills-coach/redactor";
import { capabilitiesMarkdown } from "@skills-coach/report";
import { readSkill, textTree, writeTree } from "@skills-coach/skill-files";
import { capabilitiesJson } from "./capability-files.js";
import { outsideSkill } from "./locations.js";

/** The first stage alone. With `out`, code_capabilities.json and .md are written there. */
export async function detect({ path, out }: { path: string; out?: string }) {
  const skill = readSkill(path);
  const capabilities = redactDeep(await detectCapabilities(skill));
  const json = capabilitiesJson(capabilities);
  const markdown = capabilitiesMarkdown(skill.name, capabilities);
  if (out) {
    const files = {
      "code_capabilities.json": `${JSON.stringify(json, null, 2)}\n`,
      "code_capabilities.md": markdown,
    };
    writeTree(outsideSkill(skill.dir, out), textTree(files));
  }
  return { capabilities, json, markdown };
}
