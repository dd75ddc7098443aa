import type { ReviewArea } from "@skills-coach/core";
import type { RuleName } from "./catalog.js";

export const areaMaxima: Record<ReviewArea, number> = {
  metadata_use_case: 20,
  workflow_coverage: 25,
  execution_safety_reproducibility: 25,
  supporting_artifacts: 10,
  test_health: 20,
};

/** What the first finding of a rule costs. An error costs at least `leastForError`. */
export const costs: Record<ReviewArea, Partial<Record<RuleName, number>>> = {
  metadata_use_case: {
    "frontmatter-missing": 20,
    "frontmatter-unclosed": 20,
    "frontmatter-not-first": 20,
    "frontmatter-invalid": 20,
    "description-missing": 20,
    template: 20,
    "file-name": 11,
    "byte-order-mark": 11,
    encoding: 11,
    "file-too-large": 11,
    "name-too-long": 11,
    "description-vague": 10,
    "description-cut": 8,
    "description-no-trigger": 4,
    "unquoted-value": 4,
    "name-missing": 4,
    "description-too-long": 3,
    "name-format": 3,
    "name-mismatch": 3,
    "legacy-metadata": 2,
    "field-value": 2,
    "unknown-key": 1,
    "description-brackets": 1,
  },
  workflow_coverage: {
    "broken-link": 11,
    "missing-file": 11,
    "keyword-stuffing": 12,
    "placeholder-text": 4,
    "unknown-import": 4,
    "long-instructions": 3,
  },
  execution_safety_reproducibility: {
    secret: 25,
    "encoded-command": 20,
    "hidden-instruction": 15,
    "hidden-unicode": 15,
    "instruction-override": 15,
    "credential-access": 12,
    "missing-script": 11,
    "script-folder": 4,
    "unknown-argument": 11,
    "missing-argument": 6,
    "ignored-arguments": 11,
    "script-cannot-start": 5,
    "syntax-error": 11,
    "bad-requirement": 4,
    "download-and-run": 8,
    "symlink-out": 8,
    "possible-secret": 5,
    "unchecked-code": 5,
    "undeclared-dependency": 4,
    "undeclared-variable": 3,
    "personal-path": 3,
  },
  supporting_artifacts: {
    "unreadable-file": 4,
    "empty-file": 3,
    "stale-reference": 2,
    "outside-link": 2,
    "dead-outside-link": 4,
    "unused-file": 1,
  },
  test_health: { "untested-scripts": 8 },
};

/** So that no skill with an error reaches 90. */
export const leastForError = 11;
