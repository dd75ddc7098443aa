/** If the output holds a Python or JavaScript stack trace or a shell's own error, the line that names the fault. */
export function findStackTrace(output: string): string | undefined {
  const lines = output.split("\n");
  const isFault = (line: string) => /^[\w.]*(Error|Exception|Interrupt)\b[^\n]{0,40}?(:|$)/.test(line);
  if (
    lines.some(
      (line) =>
        line.startsWith("Traceback (most recent call last)") || /^ {2}File ".*", line \d+$/.test(line),
    )
  ) {
    return lines.findLast(isFault) ?? lines.findLast((line) => line.trim() !== "");
  }
  if (lines.some((line) => /^ {4}at .{1,500}:\d+:\d+\)?( \{)?$/.test(line)))
    return lines.find(isFault) ?? "An uncaught error";
  return lines.find((line) =>
    /: line \d+: .{0,200}(unbound variable|syntax error|command not found|invalid option)/.test(line),
  );
}
