import { styles } from "./styles.js";

/** HTML that is ready to use. Anything else that goes into a template is escaped. */
export interface Html {
  readonly markup: string;
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content === false || content === null || content === undefined) return "";
  if (typeof content === "object") return "markup" in content ? content.markup : content.map(render).join("");
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return { markup: parts.map((part, index) => part + render(contents[index])).join("") };
}

export function section(title: string, content: Content): Content {
  return render(content) !== "" && html`<section><h2>${title}</h2>${content}</section>`;
}

export function pill(tone: "good" | "bad" | "muted", text: string): Html {
  return html`<span class="pill ${tone}">${text}</span>`;
}

export function diffBlock(diff: string): Content {
  const lines = diff
    .trimEnd()
    .split("\n")
    .filter((line) => !/^(--- (a\/|\/dev)|\+\+\+ (b\/|\/dev))/.test(line));
  const kinds: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk", d: "file" };
  const shown = lines.map(
    (line) =>
      html`<span class="${kinds[line.charAt(0)]}">${line.replace(/^diff --git a\/.* b\//, "")}</span>`,
  );
  return diff !== "" && html`<pre class="diff">${shown}</pre>`;
}

export function bullets(items: Content[]): Content {
  return items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** One page with no script and nothing to fetch. */
export function page(
  head: { subject: string; runId: string; title: string; tone: string; lead: string },
  body: Content,
): string {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${head.subject}: ${head.title}</title><style>${{ markup: styles }}</style></head><body>
<header><p class="soft"><strong>${head.subject}</strong> · ${head.runId}</p>
<h1 class="${head.tone}">${head.title}</h1><p class="lead">${head.lead}</p></header>
${body}
</body></html>
`.markup;
}
