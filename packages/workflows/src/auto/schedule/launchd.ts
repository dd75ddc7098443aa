import { join } from "node:path";
import { commandOf, environmentOf, type Job, type Scheduler, type Setting } from "./jobs.js";

type Value = string | number | Value[] | { [key: string]: Value };

const escaped = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function xml(value: Value): string[] {
  const nested = (tag: string, lines: string[]) => [
    `<${tag}>`,
    ...lines.map((line) => `  ${line}`),
    `</${tag}>`,
  ];
  if (typeof value === "string") return [`<string>${escaped(value)}</string>`];
  if (typeof value === "number") return [`<integer>${value}</integer>`];
  if (Array.isArray(value)) return nested("array", value.flatMap(xml));
  return nested(
    "dict",
    Object.entries(value).flatMap(([key, item]) => [`<key>${escaped(key)}</key>`, ...xml(item)]),
  );
}

const labelOf = ({ loop }: Job, { id }: Setting) => `skills-coach.${id}.${loop}`;
const fileOf = (job: Job, setting: Setting) =>
  join(setting.home, "Library/LaunchAgents", `${labelOf(job, setting)}.plist`);
const domain = () => `gui/${process.getuid?.()}`;

export const launchd: Scheduler = {
  paths: (job, setting) => [fileOf(job, setting)],
  render(job, setting) {
    const log = join(setting.home, "Library/Logs", `${labelOf(job, setting)}.log`);
    const properties = xml({
      Label: labelOf(job, setting),
      ProgramArguments: commandOf(job, setting),
      EnvironmentVariables: Object.fromEntries(environmentOf(setting)),
      StartCalendarInterval: { ...(job.saturdaysOnly ? { Weekday: 6 } : {}), Hour: job.hour, Minute: 0 },
      StandardOutPath: log,
      StandardErrorPath: log,
    });
    return [
      `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
${properties.join("\n")}
</plist>
`,
    ];
  },
  start: (job, setting) => [["launchctl", "bootstrap", domain(), fileOf(job, setting)]],
  stop: (job, setting) => [["launchctl", "bootout", `${domain()}/${labelOf(job, setting)}`]],
  probe: (job, setting) => ["launchctl", "print", `${domain()}/${labelOf(job, setting)}`],
};
