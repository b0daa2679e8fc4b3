// Cognate sets, each as one multiple alignment.

const DOUBTFUL = 0.5;
const NOTABLE_CHANGE = 0.05; // from a pair's own probability to its likeness

const members = rowsOf(data.members);
// The sets of a meaning stay together, the largest first.
const sets = [...groupsOf([...groupsOf(members.filter((member) => member.set), (member) => member.set)].map(([id, own]) => ({
  id,
  members: own,
  meanings: [...new Set(own.map((member) => member.meaning).filter(Boolean))],
  confidence: smallest(own.map((member) => member.confidence)),
})), (set) => set.meanings[0]).values()].flatMap((own) => own.sort((a, b) => b.members.length - a.members.length));

function neighbourCell(member, neighbour) {
  if (!neighbour) return null;
  const [at, likeness, alone] = neighbour;
  const other = members[at];
  const name = [text(other.language), " ", word(data.noun === "word" ? other.form : other.alignment.filter((cell) => cell !== GAP).join(""))];
  return [
    html("b", {}, decimal(likeness)), " ",
    other.set === member.set ? name : link("sets", { meaning: member.meaning }, name, `\u200e, set\u00a0${other.set}`),
    alone != null && Math.abs(alone - likeness) >= NOTABLE_CHANGE && html("span", { class: "alone" }, `\u200e (alone\u00a0${decimal(alone)})`),
  ];
}

const confidenceCell = ({ confidence }) => (
  confidence < DOUBTFUL ? html("span", { class: "doubtful" }, `${decimal(confidence)} ?`) : decimal(confidence));

function setCard(set) {
  const rows = set.members.map((member) => member.alignment);
  const alignments = alignedRows(rows);
  const columns = [
    ["language", "Language", (member) => text(member.language)],
    ["form", "Word", (member) => [html("span", { class: "narrow" }, text(member.language), "\u200e "), word(member.form)]],
    ["links", "Alignment", (_, at) => alignments[at]],
    ["number", "Confidence", confidenceCell],
    ["grounds", "Closest in the set", (member) => neighbourCell(member, member.fellow)],
    ["grounds", "Closest outside", (member) => neighbourCell(member, member.outsider)],
  ];
  const meanings = joined(set.meanings.map((meaning) => link("sets", { meaning }, text(meaning))), ", ");
  return html("article", { class: "card" },
    html("header", {},
      html("h3", {}, `Set ${set.id}`), html("span", {}, meanings), note(counted(set.members.length, data.noun)),
      directionNote(rows.map((row) => row.join("")))),
    html("table", {},
      html("thead", {}, html("tr", {}, columns.map(([name, title]) => html("th", { scope: "col", class: name }, title)))),
      html("tbody", {}, set.members.map((member, at) => html("tr", {},
        columns.map(([name, title, cell]) => html("td", { class: name, "data-title": title }, cell(member, at))))))));
}

offer("sets", "meaning", data.members.meaning);
offer("sets", "language", data.members.language);

listing("sets", {
  items: () => sets,
  noun: "set",
  page: 40,
  rowsIn: (set) => set.members.length,
  tests: {
    search: searchRows((set) => set.members.map((member) => member.form), (set) => set.meanings),
    meaning: among((set) => set.meanings),
    language: among((set) => set.members.map((member) => member.language)),
    size: among((set) => [set.members.length > 1 ? "several" : "one"]),
    ...between((set) => set.confidence),
  },
  orders: { size: (set) => set.members.length, confidence: (set) => set.confidence },
  card: setCard,
  drawn: (found) => document.querySelector("#sets .histogram").replaceChildren(
    ...histogram(...[sets, found].map((some) => some.map((set) => set.confidence)), [0, 1])),
});
