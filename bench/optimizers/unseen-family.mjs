// The family that is kept out of tuning. Whoever changes the optimizer should not read on.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { shuffled, unique } from "../../packages/core/dist/index.js";
import { checkOut } from "../tools.mjs";
import { labelledTask } from "./labelled-task.mjs";

const skill = `# Weather request fields

You pull the fields out of a request for the weather, for a forecast service. Do not answer the request.

Answer with one line for each field that the request gives, and nothing else:

field: the words from the request

The fields are city, state, country, geographic_poi, current_location, spatial_relation, timeRange, condition_description and condition_temperature. Leave out those that the request does not give.`;

/**
 * Slot filling on the GetWeather requests of the Snips NLU benchmark, under CC0: Coucke et al., "Snips Voice
 * Platform: an embedded Spoken Language Understanding system for private-by-design voice interfaces", 2018.
 */
export function unseenFamily() {
  const dir = checkOut("data", "sonos/nlu-benchmark", "b86ac7f1577868c42158d0dec77db50956046696");
  const file = join(dir, "2017-06-custom-intent-engines/GetWeather/train_GetWeather.json");
  const tasks = JSON.parse(readFileSync(file, "utf8")).GetWeather.flatMap(({ data }) => {
    const slots = data.filter(({ entity }) => entity).map(({ entity, text }) => [entity, text.trim()]);
    const repeats = unique(slots.flat()).length < 2 * slots.length;
    if (slots.length === 0 || repeats) return [];
    const request = data.map(({ text }) => text).join("");
    return [labelledTask(`Extract the fields: ${request.trim()}`, Object.fromEntries(slots))];
  });
  return {
    name: "weather-fields",
    description:
      "Extracts the place, time and conditions from a weather request. Use it when asked for its fields.",
    skill,
    tasks: shuffled(tasks, 0),
  };
}
