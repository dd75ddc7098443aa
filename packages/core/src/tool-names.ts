const aliases: Record<string, string[]> = {
  bash: ["shell", "exec", "exec_command", "command_execution"],
  read_file: ["read", "view"],
  write_file: ["write", "create", "edit", "multiedit", "apply_patch", "file_change"],
  load_skill: ["skill"],
};

/** One name for what agents call by several, so that a check on tools holds for all. MCP tools become `server__tool`. */
export function toolName(name: string): string {
  const lower = name
    .toLowerCase()
    .replace(/^mcp__/, "")
    .replace("::", "__");
  return Object.keys(aliases).find((ours) => aliases[ours]?.includes(lower)) ?? lower;
}
