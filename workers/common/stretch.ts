// Pure: lengthens a text as translation does, in a way that can be taken back.

/** Comes before each added letter. It is never painted, and no line breaks at it. */
const MARK = "\u2063";
const ADDED = new RegExp(`${MARK}.`, "gu");
/** By the length of the whole phrase. "Save" is "Speichern" in German, and a paragraph grows by about a third. */
const GROWTH = [
  { upTo: 6, factor: 2 },
  { upTo: 10, factor: 1.7 },
  { upTo: 20, factor: 1.5 },
  { upTo: 50, factor: 1.4 },
  { upTo: Infinity, factor: 1.3 },
];
/** "Benachrichtigungen". An interface rarely has a longer word, in any language. */
const LONGEST_WORD = 18;
/** Letters alone, perhaps in punctuation. Anything with a digit, a slash or a dot inside is a figure, an address or an id. */
const WORD = /^[^\p{L}\p{N}@#/\\_<{$]*(\p{L}[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*)[^\p{L}\p{N}@/\\_]*$/u;
/** A data value of more words is looked for only as a whole text. */
const MAX_WORDS_OF_VALUE = 6;

export function unstretched(text: string): string {
  return text.includes(MARK) ? text.replace(ADDED, "") : text;
}

/** Repeats its vowels, so that it can still be read. In a script that has none, any letter is repeated. */
function stretchWord(word: string, factor: number): string {
  const letters = word.match(/\P{M}\p{M}*/gu) ?? [];
  const vowels = letters.flatMap((letter, index) => (/^[aeiouy]/i.test(letter.normalize("NFD")) ? index : []));
  const places = vowels.length > 0 ? vowels : [...letters.keys()];
  const extra = Math.min(Math.round(letters.length * (factor - 1)), Math.max(0, LONGEST_WORD - letters.length));
  const isCapitals = word === word.toUpperCase();
  for (let added = 0; added < extra; added++) {
    const place = places[Math.floor((added * places.length) / extra)] ?? 0;
    const [letter = ""] = letters[place] ?? "";
    letters[place] += MARK + (isCapitals ? letter : Array.from(letter.toLowerCase())[0]);
  }
  return letters.join("");
}

/** The places of the words that are part of a value. */
function findValues(words: string[], values: Set<string>): Set<number> {
  const found = new Set<number>();
  for (let start = 0; start < words.length; start++)
    for (let end = start + 1; end <= Math.min(words.length, start + MAX_WORDS_OF_VALUE); end++) {
      const run = words.slice(start, end).join(" ");
      if (!values.has(run) && !values.has(run.replace(/^\p{P}+|\p{P}+$/gu, ""))) continue;
      for (let place = start; place < end; place++) found.add(place);
    }
  return found;
}

/** `phraseLength` is of all the text that this one is a part of. `values` are data, which no translator sees. */
export function stretch(text: string, phraseLength: number, values: Set<string>): string {
  const words = text.match(/\S+/g) ?? [];
  if (text.includes(MARK) || values.has(words.join(" "))) return text;
  const { factor = 1 } = GROWTH.find(({ upTo }) => phraseLength <= upTo) ?? {};
  const kept = findValues(words, values);
  let place = 0;
  return text.replace(/\S+/g, (run) => {
    const word = kept.has(place++) ? undefined : WORD.exec(run)?.[1];
    // Initials and abbreviations, such as "JD" or "PDF", are the same in every language.
    return word && !/^\p{Lu}{2,3}$/u.test(word) ? run.replace(word, () => stretchWord(word, factor)) : run;
  });
}
