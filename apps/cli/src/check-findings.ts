import { join } from "node:path";
import { type CheckFinding, CoachError, oneLine, type SkillAgent, skillAgents } from "@skills-coach/core";
import type { Config } from "@skills-coach/workflows";
import { styled } from "./terminal.js";

const colours = { error: "red", warning: "yellow", info: "cyan" } as const;

/** The place comes first and whole, so that editors and terminals make a link of it. */
export function findingLines(
  skillPath: string,
  { file, line, severity, rule, message, fix }: CheckFinding,
): string {
  const place = styled("bold", `${oneLine(join(skillPath, file))}:${line}`);
  return `${place}  ${styled(colours[severity], severity)}  ${styled("dim", rule)}\n  ${styled([], oneLine(message))}\n  ${styled("dim", `Fix: ${oneLine(fix)}`)}\n`;
}

/** The values of a repeatable option, each of which may be a list with commas. */
export const listed = (values: string[] = []) =>
  values.flatMap((value) => value.split(",")).map((name) => name.trim());

/** The flags, laid over the config's `check` section. */
export function ruleChoices(flags: { for?: string[]; disable?: string[] }, settings?: Config["check"]) {
  const agents = listed(flags.for).map((name): SkillAgent => {
    const agent = skillAgents.find((known) => known === name);
    if (!agent) throw new CoachError("input", `--for takes ${skillAgents.join(", ")}, not ${name}.`);
    return agent;
  });
  return {
    agents: agents.length > 0 ? agents : settings?.agents,
    disable: [...(settings?.disable ?? []), ...listed(flags.disable)],
  };
}
