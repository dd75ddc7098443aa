const address = /(?<![\w.+-])(?!git@)[\w.+-]{1,64}@[\w-]{1,63}(?:\.[a-z][\w-]{1,62})+/gi;
const homeFolder = /(?<![\w.~-])(?:\/(?:home|Users)\/[\w.-]{1,64}|[A-Z]:\\{1,2}Users\\{1,2}[\w.-]{1,64})/g;
const cardNumber = /(?<![\w.-])[2-6]\d{3}(?:[ -]?\d){9,15}(?![\w-]|\.\d)/g;

/** Passwords as people type them in a sentence, which no assignment looks like. */
const spokenPassword =
  /(\b(?:(?:wi-?fi|admin|root|db|my|the|our) pass(?:word|code)?(?: ?[:=]| is) ?|(?:login|creds|credentials):? [\w.@-]{1,64} \/ ))(?!\[REDACTED)[^\s"'`]{4,64}/gi;

function passesLuhn(text: string): boolean {
  const digits = [...text.replace(/\D/g, "")].reverse().map(Number);
  const doubled = (digit: number) => (digit > 4 ? 2 * digit - 9 : 2 * digit);
  return digits.reduce((total, digit, place) => total + (place % 2 ? doubled(digit) : digit), 0) % 10 === 0;
}

/** Removes what names a person or is theirs: home folders, mail addresses, card numbers and passwords in a sentence. */
export function redactPersonal(text: string, home = ""): string {
  const withTilde = home.length > 1 ? text.replaceAll(`${home}/`, "~/") : text;
  return withTilde
    .replace(homeFolder, "~")
    .replace(spokenPassword, "$1[REDACTED:password]")
    .replace(cardNumber, (digits) => (passesLuhn(digits) ? "[REDACTED:card]" : digits))
    .replace(address, "[REDACTED:email]");
}
