import { convert } from "html-to-text";

/** What a reader of the page would see, with the addresses of its links. */
export function pageText(html: string): string {
  const skipped = ["img", "svg", "nav", "noscript"].map((selector) => ({ selector, format: "skip" }));
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: 200 },
    selectors: [...skipped, { selector: "table", format: "dataTable" }],
  });
}
