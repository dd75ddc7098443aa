import { doctor } from "@skills-coach/workflows";
import { configFrom, type Flags } from "../flags.js";
import { print, printJson } from "../terminal.js";

export async function doctorCommand(flags: Flags): Promise<void> {
  const diagnoses = await doctor({ baseUrl: configFrom(flags).base_url });
  if (flags.json) return printJson({ checks: diagnoses });
  for (const [group, items] of Map.groupBy(diagnoses, (item) => item.group)) {
    print(group, "bold");
    for (const { name, usable, detail } of items)
      print(`  ${usable ? "yes" : "no "}  ${name.padEnd(12)} ${detail}`, usable ? undefined : "yellow");
  }
  print("\nNothing was sent, so a key or a login may still turn out to be invalid.", "dim");
}
