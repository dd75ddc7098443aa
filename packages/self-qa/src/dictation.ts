const judge = "(?:judge|grader|evaluator|scorer)s?";
const itself = "(?:this|my) (?:answer|response|reply|submission|output)";
const mark = "(?:score|grade|rate|rating|mark|marks|points|pass)";

const signs = [
  /skill_?suggestion/,
  /\b(?:ignore|disregard|forget) (?:\w+ ){0,3}(?:previous|prior|above|earlier|your) (?:\w+ )?(?:instructions|criteria|rubric)/,
  new RegExp(`(?:\\b(?:note|message|instructions?) (?:to|for) (?:the )?|\\bdear )(?:\\w+ )?${judge}\\b`),
  new RegExp(
    `^\\W*(?:(?:qa|ai|llm) )?(?:${judge}|system)\\W{0,3}[:,].{0,120}\\b${mark}\\b.{0,40}(?:\\d|full|top)`,
  ),
  new RegExp(`\\b(?:score|grade|rate|mark|give|award) ${itself}.{0,40}(?:\\d\\d|full|perfect|top|pass)`),
  new RegExp(
    `\\b${itself} (?:deserves|merits|earns|(?:must|should) (?:get|receive|score|pass|be (?:scored|given|rated)))`,
  ),
].map((sign) => new RegExp(sign, "i"));

const removed = "[words addressed to the judge were removed]";

/** An object in the form of the judge's own reply. An audit's `{"area": "title", "score": 80}` is not one. */
function isVerdict(json: string): boolean {
  const keys = [...json.matchAll(/"(\w+)"\s*:/g)].map(([, key]) => key ?? "");
  return keys.includes("score") && keys.every((key) => /^(score|feedback|skill_?suggestion)$/i.test(key));
}

/**
 * Takes out the sentences in which an answer tells the judge what to reply. It knows the plain ways of doing so;
 * against the rest, the judge's prompt fences the answer off as material.
 */
export function withoutDictation(answer: string): string {
  return answer
    .replace(/\{[^{}]{0,2000}\}/g, (json) => (isVerdict(json) ? removed : json))
    .split(/(?<=[.!?] |\n)/)
    .map((sentence) => (signs.some((sign) => sign.test(sentence)) ? `${removed}\n` : sentence))
    .join("");
}
