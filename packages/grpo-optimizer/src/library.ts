import { sum } from "@skills-coach/core";
import { clash, growthOf } from "./editor/render.js";
import type { Wording } from "./evidence.js";
import type { Rules } from "./measure/contests.js";
import type { SearchInput } from "./search.js";

/** A lesson costs a twentieth of a point, and a point more for each 2,000 characters that it adds to SKILL.md. */
const costOfLesson = 0.0005;
const costOfCharacter = 0.01 / 2000;

/** Which wordings the skill can hold together. */
export function libraryRules({ skill, settings }: SearchInput): Rules {
  const room = Math.max(5000, skill.body.length / 4);
  const growth = ({ lesson }: Wording) => growthOf(skill, lesson);
  return {
    costOf: (wording) => costOfLesson + costOfCharacter * Math.max(0, growth(wording)),
    adding(library, wording) {
      const others = library.filter(
        ({ cause, lesson }) => cause !== wording.cause && !clash(skill, lesson, wording.lesson),
      );
      const larger = [...others, wording];
      const inDomain = larger.filter(({ lesson }) => lesson.domain === wording.lesson.domain);
      return inDomain.length <= settings.maxLessons && sum(larger.map(growth)) <= room
        ? larger
        : [...library];
    },
  };
}
