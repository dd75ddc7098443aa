import { range } from "@skills-coach/core";
import { scriptedServer } from "@skills-coach/testkit";
import { steps, writeFiles } from "./repository.js";

/** Writes a Claude Code log. Each turn is a request and its commands, and a command in a list fails with that output. */
export function writeSession(home, project, id, turns) {
  const common = { sessionId: id, cwd: project, timestamp: new Date().toISOString(), isSidechain: false };
  let serial = 0;
  const record = (type, content) => {
    const uuid = `${id}-${serial++}`;
    return { ...common, type, uuid, message: { role: type, id: uuid, content } };
  };
  const records = turns.flatMap(([request, ...commands]) => [
    record("user", request),
    ...commands.flatMap((entry) => {
      const [command, error] = [entry].flat();
      const call = `toolu_${id}_${serial}`;
      const use = command.startsWith("/")
        ? { name: "Skill", input: { skill: command.slice(1) } }
        : { name: "Bash", input: { command } };
      return [
        record("assistant", [{ type: "tool_use", id: call, ...use }]),
        record("user", [
          { type: "tool_result", tool_use_id: call, content: error ?? "ok", is_error: Boolean(error) },
        ]),
      ];
    }),
    record("assistant", [{ type: "text", text: "Done." }]),
  ]);
  const folder = `.claude/projects/${project.replace(/[^a-z\d]/gi, "-")}`;
  writeFiles(home, {
    [`${folder}/${id}.jsonl`]: records.map((line) => `${JSON.stringify(line)}\n`).join(""),
  });
}

export const notesDesign = {
  name: "release-notes",
  description:
    "Drafts release notes from merged pull requests. Use when asked for release notes or a changelog.",
  instructions: `${steps}\n\nStart the notes with the word Shipped. The groups are in [the guide](references/groups.md).`,
  files: [{ path: "references/groups.md", content: "Features, fixes, and then chores." }],
};

/** Plays every part of `auto generate`. As the agent it passes only with a skill that says how notes start. */
export function scriptedDesigner({
  design = () => notesDesign,
  ideas = () => [],
  onRequest = () => {},
} = {}) {
  let written = 0;
  return scriptedServer((request) => {
    const { outputFields, system, user, toolResults, body } = request;
    const [field] = outputFields;
    const special = onRequest(request);
    if (special) return special;
    const task = () => ({
      request: `notes${++written} release${written}`,
      answer: "Shipped",
      wrong_answer: "Postponed",
      solution: { answer: "Shipped" },
      wrong_solution: { answer: "Postponed" },
      checks: [{ type: "contains", path: null, value: "Shipped" }],
    });
    if (field === "ideas") return { json: { ideas: ideas(user) } };
    if (field === "name") return { json: design(user) };
    if (field === "tasks") return { json: { tasks: range(5).map(task) } };
    if (field === "should_trigger")
      return {
        json: { should_trigger: ["What is new in 2.0?"], should_not_trigger: ["Take notes of this call."] },
      };
    if (field) return { json: { score: 90, summary: "Sound.", findings: [] } };
    if (body.tools?.length && system.includes("- release-notes:") && toolResults.length === 0)
      return { tool: { name: "load_skill", input: { name: "release-notes" } } };
    return { text: [system, ...toolResults].join().includes("the word Shipped") ? "Shipped" : "Notes" };
  });
}

export const backlogFile = "logs/.skill_generation_backlog.yaml";

export const oneIdea =
  "ideas:\n- id: raw_20270101_001\n  title: Release notes\n  description: Drafts them.\n  status: pending\n";
