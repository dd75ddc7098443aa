/** The words that make a sentence of a list, in English and the larger languages that share its letters. */
const grammar = `a an the and or but nor if then than so as of to in on at by for from with without into onto over under up
down out off about after before between through during per via is are was were be been being am do does did has have had
can could may might must shall should will would not no it its this that these those there here i we you he she they me us
him her them my our your his their who whom whose which what when where why how while all any each every some such both
either neither only also too very just because until unless else
el la los las un una de del en y que por para con se es al le les des du et est pour dans sur avec ou der die das und ist
mit von zu den ein eine nicht für auf os um uma em não com da il di che non`;

/** Words that could stand in any skill: plain verbs, praise, the names of sections, and dummy text. */
const anywhere = `use user usage skill agent assistant claude codex ai model task job work thing stuff something anything
everything nothing way kind type sort part item case example sample need want ask request help helper helpful make get give
take put go come see look know think say tell try keep let set run execute execution perform handle process manage apply
provide support allow enable ensure include contain follow start begin finish end complete continue proceed create generate
produce build add check verify validate validation review read write save return show find consider consideration remember
note achieve deliver improve improvement optimize enhance leverage utilize streamline maximize empower facilitate implement
implementation understand analyze analysis describe description explain mention refer cover prepare gather define document
one two three four five first second third next last final more most less many much few several various other another same
different new old good great best better well right correct proper appropriate relevant important necessary essential key
critical main general generic specific common standard basic simple easy clear careful thorough comprehensive complete full
robust reliable efficient effective powerful advanced professional high low quality excellent excellence optimal seamless
scalable flexible modern innovative ultimate amazing awesome useful valuable value successful success safe safety secure
reproducible reproducibility consistent accurate detail extra additional further overall always never often usually
sometimes again now please sure possible available require requirement prerequisite workflow step output input resource
reference overview introduction summary conclusion section heading title purpose goal instruction guide guideline guidance
practice tip troubleshoot troubleshooting faq setup install installation configuration result outcome report data
information content context file folder directory dir path script tool command test asset template doc documentation
readme md py sh python bash echo print pass true false none null def assert import api env export token error issue problem
solution approach method strategy framework system feature function functionality capability operation action activity
automation automate productivity performance experience expert industry business enterprise world class cutting edge state
art synergy stakeholder align aspect factor matter point time situation scenario level range variety wide number lot
trigger keyword word text line sentence paragraph filler padding placeholder todo tbd etc foo bar baz blah hello like
accordingly according mind attention care meet expect expectation design intend mean become really whenever
lorem ipsum dolor sit amet consectetur adipiscing elit sed eiusmod tempor incididunt ut labore dolore magna aliqua enim ad
minim veniam quis nostrud exercitation ullamco laboris nisi aliquip ex ea commodo consequat duis aute irure reprehenderit
voluptate velit esse cillum eu fugiat nulla pariatur excepteur sint occaecat cupidatat proident sunt culpa qui officia
deserunt mollit anim id laborum`;

/** Rough, but the same for `table`, `tables` and `tabled`. */
function stem(word: string): string {
  if (word.length <= 3) return word;
  const root = word.replace(/(?:ies|ied|ily)$/, "y").replace(/(?<=...)(?:ing|ed|ly|(?<!s)s)$/, "");
  return root.replace(/(?<=..)e$/, "").replace(/(?<=..)(.)\1$/, "$1");
}

const grammarWords = new Set(grammar.split(/\s/));
let genericStems: Set<string> | undefined;

const word =
  /[a-z\u00df-\u024f\u0370-\u1fff\uac00-\ud7af][a-z\d\u00df-\u024f\u0370-\u1fff\uac00-\ud7af]*|[\u30a1-\u30ff\u4e00-\u9fff]{2}/g;

export interface Wording {
  /** How many words hold sentences together, and how many say something. */
  grammar: number;
  content: number;
  /** The stems of the words that are particular to a subject. Chinese and Japanese count in pairs of characters. */
  terms: string[];
}

export function wordingOf(text: string): Wording {
  genericStems ??= new Set(anywhere.split(/\s/).flatMap((item) => [item, stem(item), stem(`${item}ing`)]));
  const wording: Wording = { grammar: 0, content: 0, terms: [] };
  for (const item of text.toLowerCase().match(word) ?? []) {
    if (grammarWords.has(item)) wording.grammar++;
    else if (item.length > 1 && item.length <= 40) {
      wording.content++;
      const root = stem(item);
      if (!genericStems.has(root)) wording.terms.push(root);
    }
  }
  return wording;
}

/** A long run of words in Latin letters with nothing that joins them into a sentence. */
export function isWordList(text: string, { grammar, content }: Wording): boolean {
  return content >= 12 && grammar * 20 < content && /^[\sa-z\d,.;&/'"-]*$/i.test(text);
}
