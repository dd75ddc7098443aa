import { join } from "node:path";
import { count, shellQuote, sum } from "@skills-coach/core";
import { collectFrom, type RetroFlags, wantsJson } from "../retro-flags.js";
import { print, printJson } from "../terminal.js";

export async function collectCommand(flags: RetroFlags): Promise<void> {
  const { folder, inventoryFile, inventory, advice } = await collectFrom(flags, flags.out);
  const { stats, totals } = inventory;
  const redactions = sum(Object.values(inventory.redactions));
  const transcripts = join(folder, "transcripts");
  if (wantsJson(flags)) {
    const paths = { out_dir: folder, inventory: inventoryFile, transcripts_dir: transcripts };
    printJson({ ...paths, sources: Object.keys(inventory.sources), redactions, stats, totals, advice });
    return;
  }
  if (advice) return print(advice);
  print(`${inventory.repo}, last ${count(inventory.window_days, "day")}`, "bold");
  print(
    `${count(stats.sessions_in_repo, "session")} with ${count(totals.tool_calls, "tool call")}; ${stats.skills_used} of ${count(stats.skills_found, "skill")} used.`,
  );
  print(
    `Sampled ${stats.sessions_sampled} of the ${stats.sessions_considered} that can be scored, and removed ${count(redactions, "secret")}.`,
  );
  print(
    `\nInventory    ${inventoryFile}\nTranscripts  ${transcripts}\nRubrics      ${join(folder, "rubrics")}`,
  );
  print(`\nTo grade by the signals:  skills-coach retro aggregate ${shellQuote(folder)}`, "dim");
  print("To label the sessions yourself, or have your agent do it, follow the rubrics' README.md.", "dim");
}
