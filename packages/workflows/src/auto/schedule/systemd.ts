import { join } from "node:path";
import { commandOf, environmentOf, type Job, type Scheduler, type Setting } from "./jobs.js";

/** One word of a unit file, in which a percent sign would start a specifier. */
const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("%", "%%")}"`;

const unitOf = ({ loop }: Job, { id }: Setting) => `skills-coach-${id}-${loop}`;
const systemctl = (...args: string[]) => ["systemctl", "--user", ...args];

export const systemd: Scheduler = {
  paths(job, setting) {
    const folder = join(setting.env.XDG_CONFIG_HOME || join(setting.home, ".config"), "systemd/user");
    return ["service", "timer"].map((kind) => join(folder, `${unitOf(job, setting)}.${kind}`));
  },
  render(job, setting) {
    const description = `Description=Skills Coach: ${job.title} (${setting.id})`;
    const environment = environmentOf(setting).map(
      ([name, value]) => `Environment=${quoted(`${name}=${value}`)}`,
    );
    // The colon keeps a dollar sign in an argument from being read as a variable.
    const command = `ExecStart=:${commandOf(job, setting).map(quoted).join(" ")}`;
    const service = [
      "[Unit]",
      description,
      "",
      "[Service]",
      "Type=oneshot",
      "Nice=10",
      ...environment,
      command,
    ];
    const timer = `[Unit]
${description}

[Timer]
OnCalendar=${job.saturdaysOnly ? "Sat " : ""}*-*-* 0${job.hour}:00:00
Persistent=true

[Install]
WantedBy=timers.target
`;
    return [`${service.join("\n")}\n`, timer];
  },
  start: (job, setting) => [
    systemctl("daemon-reload"),
    systemctl("enable", "--now", `${unitOf(job, setting)}.timer`),
  ],
  stop: (job, setting) => [systemctl("disable", "--now", `${unitOf(job, setting)}.timer`)],
  probe: (job, setting) => systemctl("is-active", "--quiet", `${unitOf(job, setting)}.timer`),
};
