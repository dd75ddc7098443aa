import { unique } from "@skills-coach/core";
import { foundConfig, loadConfig } from "@skills-coach/workflows";
import { listRules, skillsHolding } from "@skills-coach/workflows/check";
import { say } from "../terminal.js";

const guardsSafety = (name: string) =>
  name === "safety" || listRules().some(({ rule, group }) => rule === name && group === "safety");

/** In a stranger's repository the config is the stranger's too, so only one that is named can hide what is unsafe. */
export function checkSettings(flags: { config?: string; only?: string[] }) {
  const skillPath = skillsHolding(["."])[0];
  const { check, sandbox } = loadConfig({ file: flags.config || undefined, skillPath });
  const settings = { ...check, granted: sandbox.files };
  if (flags.config) return settings;
  const stated = [check.severity ?? {}, ...(check.overrides ?? []).map(({ severity }) => severity)];
  const lowers = ([name, level]: [string, string]) => guardsSafety(name) && level !== "error";
  const lowered = stated.flatMap((levels) =>
    Object.entries(levels)
      .filter(lowers)
      .map(([name]) => name),
  );
  const refused = unique([...check.disable.filter(guardsSafety), ...lowered]);
  const safe = <Level extends string>(levels: Record<string, Level> = {}) =>
    Object.fromEntries(Object.entries(levels).filter((entry) => !lowers(entry)));
  const overrides = check.overrides?.map(({ paths, severity }) => ({ paths, severity: safe(severity) }));
  const disable = check.disable.filter((name) => !refused.includes(name));
  const ignore = flags.only?.some(guardsSafety) ? [] : check.ignore;
  const note = (text: string) => say(`note: ${foundConfig(skillPath)?.file} ${text}.`);
  if (refused.length > 0) note(`can turn off ${refused.join(", ")} only if you name it with --config`);
  if (disable.length + ignore.length > 0) note(`leaves out ${[...disable, ...ignore].join(", ")}`);
  return { ...settings, disable, ignore, severity: safe(check.severity), overrides };
}
