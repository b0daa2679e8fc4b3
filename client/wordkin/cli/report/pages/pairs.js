// The pairs of two languages, and their correspondences.

const RULE_LINKS = 4; // a correspondence of several sounds spans at most so many links
const MAP_SOUNDS = 80; // on each side
const LIKELY = 0.5;

const [pairs, rules] = [rowsOf(data.pairs), rowsOf(data.rules)];
const has = (column) => column in data.pairs;
const kinds = document.querySelectorAll("#key [data-kind]"); // of evidence, as the key names them
const measureOf = (pair) => pair.probability ?? pair.score;
const meaningsOf = (pair) => [pair.meaning, pair.sourceGloss, pair.targetGloss];
// The invisible marks keep the source on the left in any script.
const nameOf = (rule) => [rule.source, rule.target].map((side) => `\u2068${carried(side) || "∅"}\u2069`).join("\u200e : ");
const rulesByKey = groupsOf(rules, (rule) => rule.key.join("\t"));

/** Call `found` with each rule that a run of the pair's links shows, and the run's first and last link. */
function findRules(pair, found) {
  const keys = data.segments.key;
  for (let first = 0; first < pair.upper.length; first++) {
    let [upper, lower] = ["", ""];
    for (let last = first; last < Math.min(first + RULE_LINKS, pair.upper.length); last++) {
      upper += keys[pair.upper[last]];
      lower += keys[pair.lower[last]];
      rulesByKey.get(`${upper}\t${lower}`)?.forEach((rule) => found(rule, first, last));
    }
  }
}

/** For each rule, the pairs that show it, best first. The engine's own examples count too. */
const examplesByRule = once(() => {
  const examples = rules.map(() => new Set());
  const named = groupsOf(rules.flatMap((rule) => rule.examples.map((words) => [words.join("\t"), rule])), ([words]) => words);
  for (const pair of rules.length ? pairs : []) {
    findRules(pair, (rule) => examples[rule.at].add(pair));
    named.get(`${pair.source}\t${pair.target}`)?.forEach(([, rule]) => examples[rule.at].add(pair));
  }
  return examples;
});

/** The likely cognates that show a rule, or all that do if there are none; and the filter that gives them. */
function bestExamples(rule) {
  const all = [...examplesByRule()[rule.at]];
  const likely = all.filter((pair) => pair.probability >= LIKELY);
  return likely.length ? { shown: likely, filter: { from: LIKELY, rule: rule.at } } : { shown: all, filter: { rule: rule.at } };
}

function alignmentOf(pair, filter) {
  const marked = new Set();
  if (filter.rule) {
    findRules(pair, (rule, first, last) => {
      for (let at = first; at <= last && rule === rules[filter.rule]; at++) marked.add(at);
    });
  }
  const links = pair.weights.map((weight, at) => html(marked.has(at) ? "mark" : "span", {
    class: weight > 0 ? "for" : weight < 0 ? "against" : null,
    style: `--strength: ${Math.min(Math.abs(weight) / data.strongLink, 1).toFixed(2)}`,
    title: signed(weight),
  }, [pair.upper, pair.lower].map((side) => segmentCell(data.segments.text[side[at]]))));
  const words = [pair.source, pair.target];
  return [html("div", { class: "alignment", dir: directionOf(words) }, links), directionNote(words)];
}

const evidenceOf = (pair) => pair.evidence.map((share, at) => [
  html("span", {}, `${kinds[at].textContent} `,
    html("b", { class: share > 0 ? "plus" : share < 0 ? "minus" : null }, signed(share)),
    kinds[at].dataset.kind === "meaning" && pair.relation && ` (${pair.relation})`),
  " ",
]);

const meaningLink = (meaning) => meaning && link("pairs", { meaning }, text(meaning));
const wordColumn = (name, title) => ({
  name, title,
  cell: (pair) => [word(pair[name]), pair[`${name}Gloss`] && note(meaningLink(pair[`${name}Gloss`]))],
  key: (pair) => pair[name],
});

if (document.querySelector("#pairs [name=meaning]")) offer("pairs", "meaning", pairs.flatMap(meaningsOf));
for (const rule of rules) document.querySelector("#pairs [name=rule]").add(new Option(nameOf(rule), rule.at));

listing("pairs", {
  items: () => pairs,
  noun: "pair",
  tests: {
    search: searchRows((pair) => [pair.source, pair.target], meaningsOf),
    meaning: among(meaningsOf),
    rule: (at) => (pair) => examplesByRule()[at]?.has(pair),
    label: among((pair) => [String(pair.label)]),
    ...between(measureOf),
  },
  columns: [
    wordColumn("source", data.languages[0]),
    wordColumn("target", data.languages[1]),
    has("meaning") && { name: "meaning", title: "Meaning", cell: (pair) => meaningLink(pair.meaning), key: (pair) => pair.meaning },
    { name: "links", title: "Alignment", cell: alignmentOf },
    has("probability") && { name: "probability", title: "Probability", cell: (pair) => decimal(pair.probability), key: measureOf },
    { name: "score", title: "Score", cell: (pair) => decimal(pair.score), key: (pair) => pair.score },
    has("label") && {
      name: "label", title: "Your label",
      cell: (pair) => (pair.label === null ? "none" : pair.label ? "cognate" : "not cognate"),
      key: (pair) => Number(pair.label ?? -1),
    },
    { name: "evidence", title: "Evidence", cell: evidenceOf },
  ].filter(Boolean),
  drawn: (found) => document.querySelector("#pairs .histogram").replaceChildren(
    ...histogram(pairs.map(measureOf), found.map(measureOf), has("probability") ? [0, 1] : undefined)),
});

function examplesCell(rule) {
  const { shown, filter } = bestExamples(rule);
  if (!shown.length) return note("in no alignment on this page");
  const [best] = shown;
  const meaning = meaningsOf(best).find(Boolean);
  return [
    html("span", {}, word(best.source), "\u200e ~ ", word(best.target), meaning && ["\u200e ‘", text(shortened(meaning)), "’"]),
    " ",
    link("pairs", filter, counted(shown.length, filter.from ? "likely pair" : "pair")),
  ];
}

/** In order of strength, the regular correspondences fall near the diagonal. */
function drawMap(found) {
  const [sources, targets] = ["source", "target"].map((side) => [...new Set(found.map((rule) => rule[side]))].slice(0, MAP_SOUNDS));
  const most = largest(rules.map((rule) => rule.links)) || 1;
  const cells = found.map((rule) => ({ rule, row: sources.indexOf(rule.source), column: targets.indexOf(rule.target) }))
    .filter(({ row, column }) => row >= 0 && column >= 0)
    .map(({ rule, row, column }) => {
      const { shown, filter } = bestExamples(rule);
      return {
        row, column,
        href: shown.length ? address("pairs", filter) : null,
        title: `${nameOf(rule)}, ${decimal(rule.links, 1)} links`,
        shape: svg("circle", { class: shown.length ? "dot" : "ring", r: 2.5 + 4.5 * Math.sqrt(Math.max(rule.links, 0) / most) }),
      };
    });
  const [rows, columns] = [sources, targets].map((side) => side.map((label) => carried(label) || "∅"));
  const extent = cells.length < found.length ? `The map has room for ${whole(cells.length)} of the ${whole(found.length)} in the table`
    : `The map has all ${whole(found.length)}`;
  document.getElementById("map").replaceChildren(...(found.length ? [
    html("figcaption", {}, `${extent}. The larger a dot, the more links.`),
    grid({ rows, columns, cells, titles: data.languages, label: "Map of the correspondences" }),
  ] : []));
}

listing("rules", {
  items: () => rules,
  noun: "correspondence",
  page: 500,
  tests: { search: searchRows((rule) => [rule.source || "∅", rule.target || "∅"]) },
  columns: [
    ...["source", "target"].map((name, side) => ({ name, title: data.languages[side], cell: (rule) => sound(rule[name]), key: (rule) => rule[name] })),
    { name: "number", title: "Links", cell: (rule) => decimal(rule.links, 1), key: (rule) => rule.links },
    { name: "strength", title: "Strength", cell: (rule) => decimal(rule.strength, 1), key: (rule) => rule.strength },
    { name: "examples", title: "Examples", cell: examplesCell },
  ],
  drawn: drawMap,
});
