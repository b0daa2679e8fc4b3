// The tree of some languages, and the distance and p-value of each two.

const LINE = 22, BRANCHES = 360, NARROW_BRANCHES = 130; // in pixels
const MAP_LANGUAGES = 120;
const SMALLEST_P = 0.001;

const { languages } = data;
const nodes = rowsOf(data.nodes); // each comes before its children
const leaves = nodes.filter((node) => node.language !== null);
const chance = (p) => (p == null ? "–" : p < SMALLEST_P ? `< ${SMALLEST_P}` : decimal(p, 3));
const isSignificant = (couple) => couple.p != null && couple.p < data.level;
const coupleOf = (a, b) => ({
  names: [languages[a], languages[b]], distance: data.distances[a][b], p: data.pValues[a][b], shared: data.shared[a][b],
});
const closestFirst = (a, b) => (a.distance ?? Infinity) - (b.distance ?? Infinity) || 0;
const couples = once(() => languages.flatMap((_, a) => languages.slice(0, a).map((_, b) => coupleOf(b, a))).sort(closestFirst));

function closestTo(language) {
  const [couple] = languages.map((_, other) => coupleOf(language, other)).filter((_, other) => other !== language).sort(closestFirst);
  if (couple.distance == null) return "shares no meaning with the others";
  const verdict = isSignificant(couple) ? `p ${couple.p < SMALLEST_P ? "" : "= "}${chance(couple.p)}` : "may be chance";
  return `${shortened(couple.names[1])}\u200e ${decimal(couple.distance)}, ${verdict}`;
}

function drawTree() {
  const children = groupsOf(nodes, (node) => node.parent);
  for (const node of nodes) node.depth = node.parent === null ? 0 : nodes[node.parent].depth + node.length;
  leaves.forEach((leaf, at) => { leaf.y = LINE * (at + 0.5); });
  for (const node of nodes.filter((one) => one.language === null).reverse()) {
    const own = children.get(node.at);
    node.y = (own[0].y + own.at(-1).y) / 2;
  }
  const deepest = largest(nodes.map((node) => node.depth)) || 1;
  const room = innerWidth < 2 * BRANCHES ? NARROW_BRANCHES : BRANCHES;
  const x = (depth) => 2 + (room * depth) / deepest;
  const notes = leaves.map((leaf) => closestTo(leaf.language));
  const notesAt = x(deepest) + 2 * MARGIN + 1.2 * LETTER * largest(languages.map((name) => widthOf(shortened(name))));
  const [bottom, scale] = [LINE * (leaves.length + 0.5), Number((deepest / 4).toPrecision(1))];
  document.getElementById("branches").replaceChildren(drawing(
    notesAt + LETTER * largest(notes.map(widthOf)), bottom + LINE, "Tree of the languages",
    nodes.filter((node) => node.parent !== null).map((node) => {
      const parent = nodes[node.parent];
      return svg("path", { class: "branch", d: `M${x(parent.depth)} ${parent.y}V${node.y}H${x(node.depth)}` });
    }),
    leaves.map((leaf, at) => [
      svg("a", { href: address("couples", { language: languages[leaf.language] }) },
        svg("text", { class: "leaf", x: x(leaf.depth) + 4, y: leaf.y }, shortened(languages[leaf.language]))),
      svg("text", { class: "aside", x: notesAt, y: leaf.y }, notes[at]),
    ]),
    svg("path", { class: "branch", d: `M${x(0)} ${bottom}H${x(scale)}` }),
    svg("text", { x: x(scale) + 4, y: bottom }, `a distance of ${scale}`)));
}

const drawMap = once(() => {
  const map = document.getElementById("map");
  if (leaves.length > MAP_LANGUAGES) return fill(map, {}, [html("figcaption", {}, `There is a map for up to ${MAP_LANGUAGES} languages.`)]);
  const names = leaves.map((leaf) => languages[leaf.language]);
  const cells = leaves.flatMap((a, row) => leaves.map((b, column) => ({ row, column, couple: coupleOf(a.language, b.language) })))
    .filter(({ row, column, couple }) => row !== column && couple.distance != null)
    .map(({ row, column, couple }) => ({
      row, column,
      href: address("couples", { language: names[row], other: names[column] }),
      title: `${couple.names.join(" and ")}: distance ${decimal(couple.distance)}, p ${chance(couple.p)}`,
      shape: isSignificant(couple)
        ? square({ class: "dot", "fill-opacity": (0.1 + 0.9 * (1 - couple.distance)).toFixed(2) })
        : svg("circle", { class: "ring", r: 2.5 }),
    }));
  return fill(map, {}, [
    html("figcaption", {}, `The stronger the green, the closer. A ring may be chance (p ≥ ${data.level}).`),
    grid({ rows: names, columns: names, cells, label: "Map of the distances" }),
  ]);
});

/** The language that was picked comes first. */
const nameColumn = (title, side) => ({
  name: `language${side}`, title,
  cell: ({ names }, filter) => text(names[names[1] === filter.language ? 1 - side : side]),
});

views.set("tree", drawTree);
for (const name of ["language", "other"]) offer("couples", name, languages);
listing("couples", {
  items: couples,
  noun: "pair",
  tests: {
    language: among((couple) => couple.names),
    other: among((couple) => couple.names),
    significant: among((couple) => [String(isSignificant(couple))]),
  },
  columns: [
    nameColumn("Language", 0),
    nameColumn("Other language", 1),
    { name: "distance", title: "Distance", cell: (couple) => decimal(couple.distance), key: (couple) => couple.distance ?? 2 },
    { name: "chance", title: "p-value", cell: (couple) => chance(couple.p), key: (couple) => couple.p ?? 1 },
    { name: "number", title: "Meanings", cell: (couple) => whole(couple.shared), key: (couple) => couple.shared },
  ],
  drawn: drawMap,
});
