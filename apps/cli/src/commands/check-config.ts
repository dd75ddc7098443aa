import { skillsHolding } from "@skills-coach/workflows/check";
import { configFrom } from "../flags.js";
import { say } from "../terminal.js";

export function checkSettings(flags: { config?: string }) {
  const { check } = configFrom({ config: flags.config }, skillsHolding(["."])[0]);
  // In a stranger's repository, the config is the stranger's too.
  const passedOver = [...check.disable, ...check.ignore];
  if (!flags.config && passedOver.length > 0)
    say(`note: skills-coach.yaml leaves out ${passedOver.join(", ")}.`);
  return check;
}
