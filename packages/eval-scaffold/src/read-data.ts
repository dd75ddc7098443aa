import { CoachError, messageOf } from "@skills-coach/core";
import { describeYamlFault, isDeeperThan, parseYaml } from "@skills-coach/skill-files";

// The time to parse YAML grows with the square of its keys. JSON holds tens of thousands of cases.
const yamlKilobytes = 128;
const jsonMegabytes = 32;
const jsonDepth = 64;

const refusal = (where: string, fault: string) => new CoachError("input", `${where} ${fault}.`);

export function readYaml(text: string, where: string): unknown {
  const parsed = parseYaml(text, { kilobytes: yamlKilobytes });
  if ("value" in parsed) return parsed.value;
  throw refusal(where, describeYamlFault(parsed, text));
}

/** JSON is YAML too, but its own parser is far faster and says more about a fault. */
export function readJson(text: string, where: string): unknown {
  if (text.length > jsonMegabytes * 2 ** 20) throw refusal(where, `is larger than ${jsonMegabytes} MB`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw refusal(where, `is not valid JSON: ${messageOf(error).split("\n")[0]}`);
  }
  if (isDeeperThan(jsonDepth, value)) throw refusal(where, `nests more than ${jsonDepth} levels deep`);
  return value;
}
