import { CoachError } from "@skills-coach/core";
import type { Config } from "../config/schema.js";
import type { CoachOptions } from "../options.js";
import { buildOf } from "./build.js";
import type { Setting } from "./messages.js";

const refusal = (reason: string) => new CoachError("model", reason);

/** The run says how its rollouts go. What they may reach and spend on is for the worker's owner to say. */
export async function configFor(
  setting: Setting,
  { config, env = process.env }: Pick<CoachOptions, "config" | "env">,
): Promise<Config> {
  const { execution, sandbox, models } = setting;
  const build = await buildOf(models.agent);
  if (build !== setting.build)
    throw refusal(`It is build ${build}, and the run is ${setting.build}. Run one version everywhere.`);

  const allowed = [config.model, config.agent_model].filter((id) => id !== undefined);
  const other = [models.model, models.agentModel].find((id) => allowed.length > 0 && !allowed.includes(id));
  if (other) throw refusal(`It serves ${allowed.join(" and ")}, and not ${other}.`);

  const refused = [
    ...(["hosts", "variables"] as const).flatMap((list) =>
      sandbox[list]
        .filter((name) => !config.sandbox[list].includes(name))
        .map((name) => `${name} under sandbox.${list}`),
    ),
    ...(execution.auto_install_deps && !config.execution.auto_install_deps
      ? ["execution.auto_install_deps"]
      : []),
  ];
  if (refused.length > 0) throw new CoachError("sandbox", `Its config does not have ${refused.join(", ")}.`);

  const own = config.base_url ?? (env.SKILLS_COACH_BASE_URL || undefined);
  if (!own && [models.model, models.agentModel].some((id) => id.startsWith("local/")))
    throw refusal("It has no server for local models. Start it with --base-url.");
  return { ...config, execution, sandbox, base_url: own };
}
