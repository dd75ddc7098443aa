import { innerPathSchema } from "@skills-coach/core";
import * as z from "zod";
import { flag, names, seconds, section, whole } from "./fields.js";

const score = (fallback: number) => z.number().min(0).max(100).default(fallback);

export const autoSection = section({
  remote: z
    .string()
    .regex(/^\w[\w./-]*$/, "must be the name of a git remote")
    .default("origin"),
  skills_dir: z
    .string()
    .transform((path) => path.replace(/\/$/, ""))
    .pipe(innerPathSchema)
    .optional(),
  exclude: names(),
  improve_below: score(90),
  accept_from: score(70),
  domain: z.string().min(1).optional(),
  projects: names(),
  lookback_days: whole(7),
  min_value: score(15),
  regenerate: z.string().min(1).optional(),
  pull_requests: flag(true),
  run_hooks: flag(false),
  timeout_per_step: seconds(600),
});
