// A family's correspondence patterns, the environments that decide between them, and their exceptions.

const RELATIVES = 2; // shown beside a word that breaks a pattern

const [patterns, conditions, breaks, words] = [data.patterns, data.conditions, data.breaks, data.words].map(rowsOf);
const breaksByPattern = groupsOf(breaks, (one) => one.pattern_index);
const wordsBySet = groupsOf(words, (one) => one.set);
const placeOf = new Map(data.languages.map((name, at) => [name, at]));
const reflexOf = (pattern, language) => pattern.reflexes[placeOf.get(language)];
const spelled = (reflex) => (reflex === GAP ? "∅" : reflex);
const isSound = (query) => searchFor(query, { wholeWords: true });

/** Some words of one set, aligned, without the columns in which all of them have gaps. */
function excerpt(shown, column, isMarked = () => true) {
  const kept = shown[0].alignment.map((_, at) => at).filter(
    (at) => at === column || shown.some((one) => one.alignment[at] !== GAP));
  const rows = alignedRows(
    shown.map((one) => kept.map((at) => one.alignment[at])), (row, at) => kept[at] === column && isMarked(row));
  return html("div", { class: "example" },
    note(`Set ${shown[0].set}`, shown[0].meaning && [", ", text(shown[0].meaning)],
      directionNote(shown.map((one) => one.alignment.join("")))),
    shown.map((one, at) => [note(text(one.language)), rows[at]]));
}

function patternCard(pattern) {
  const shown = data.languages.map((name, at) => ({ name, reflex: pattern.reflexes[at], support: pattern.support[at] }));
  const reflexes = [...groupsOf(shown.filter((one) => one.reflex), (one) => one.reflex)].sort((a, b) => b[1].length - a[1].length);
  const exceptions = breaksByPattern.get(pattern.at)?.length;
  return html("article", { class: "card" },
    html("header", {},
      html("h3", {}, `Pattern ${pattern.at}`),
      html("b", {}, joined(reflexes.map(([reflex]) => sound(reflex)), "\u200e : ")),
      note(counted(pattern.count, "column")),
      exceptions ? link("breaks", { pattern: pattern.at }, counted(exceptions, "exception")) : note("no exceptions")),
    html("div", { class: "pattern" },
      html("dl", {}, reflexes.map(([reflex, languages]) => [
        html("dt", {}, sound(reflex)),
        html("dd", {}, languages.map(({ name, support }) => html("span", {}, text(name), note(`\u200e\u00a0${support}`)))),
      ])),
      html("div", { class: "excerpts" }, pattern.examples.map(([column, rows]) => excerpt(rows.map((row) => words[row]), column)))));
}

function breakCell(one) {
  const odd = words[one.word_index];
  const fits = (other) => other.language !== odd.language && other.alignment[one.column] === reflexOf(patterns[one.pattern_index], other.language);
  const relatives = wordsBySet.get(odd.set).filter((other) => other !== odd).sort((a, b) => fits(b) - fits(a));
  return excerpt([odd, ...relatives.slice(0, RELATIVES)], one.column, (row) => row === 0);
}

for (const id of ["patterns", "conditions", "breaks"]) offer(id, "language", data.languages);
for (const id of ["patterns", "breaks"]) offer(id, "pattern", patterns.map((pattern) => String(pattern.at)));
offer("conditions", "other", data.languages);

listing("patterns", {
  items: () => patterns,
  noun: "pattern",
  page: 30,
  rowsIn: (pattern) => 1 + pattern.examples.flatMap(([, rows]) => rows).length,
  tests: {
    search: (query, { language }) => {
      const matches = isSound(query);
      return (pattern) => (language ? [reflexOf(pattern, language)] : pattern.reflexes).map(spelled).some(matches);
    },
    language: (language) => (pattern) => reflexOf(pattern, language),
    pattern: among((pattern) => [String(pattern.at)]),
  },
  card: patternCard,
});

listing("conditions", {
  items: () => conditions,
  noun: "environment",
  tests: {
    search: searchRows(() => [], (one) => [one.sound, one.reflex].map(spelled)),
    language: among((one) => [one.language]),
    other: among((one) => [one.other_language]),
  },
  columns: [
    {
      name: "statement", title: "Sound and reflex", key: (one) => one.language,
      cell: (one) => [text(one.language), " ", html("b", {}, sound(one.sound)), " is ", text(one.other_language), " ", html("b", {}, sound(one.reflex))],
    },
    { name: "environment", title: "Environment", cell: (one) => html("b", {}, text(one.environment)), key: (one) => one.environment },
    { name: "number", title: "There", cell: (one) => `${one.count} of ${one.cases}`, key: (one) => one.count },
    { name: "strength", title: "Elsewhere", cell: (one) => `${one.elsewhere} of ${one.other_cases}` },
    { name: "titled", title: "Usual elsewhere", cell: (one) => sound(one.otherwise) },
  ],
});

listing("breaks", {
  items: () => breaks,
  noun: "exception",
  page: 50,
  rowsIn: () => 1 + RELATIVES,
  tests: {
    search: searchRows((one) => [words[one.word_index].form], (one) => [words[one.word_index].meaning]),
    language: among((one) => [words[one.word_index].language]),
    pattern: among((one) => [String(one.pattern_index)]),
  },
  columns: [
    { name: "language", title: "Language", cell: (one) => text(words[one.word_index].language), key: (one) => words[one.word_index].language },
    { name: "form", title: "Word", cell: (one) => word(words[one.word_index].form), key: (one) => words[one.word_index].form },
    { name: "titled", title: "Has", cell: (one) => html("b", {}, sound(one.found)) },
    { name: "titled", title: "Expected", cell: (one) => html("b", {}, sound(one.expected)) },
    {
      name: "number", title: "Pattern", key: (one) => one.pattern_index,
      cell: (one) => link("patterns", { pattern: one.pattern_index }, String(one.pattern_index)),
    },
    { name: "links", title: "Beside its cognates", cell: breakCell },
  ],
});
