const name = "[a-z0-9]+(?:[._-][a-z0-9]+)*";
const idPattern = new RegExp(`^(?:@${name}/)?${name}$`);

/** The registry id that the text is, `slug` or `@owner/slug`. Nothing else may reach a command line or a path. */
export function parseSkillId(text: string): string | undefined {
  const id = text.trim().toLowerCase();
  return id.length <= 100 && idPattern.test(id) ? id : undefined;
}

export function slugOf(id: string): string {
  return id.slice(id.indexOf("/") + 1);
}
