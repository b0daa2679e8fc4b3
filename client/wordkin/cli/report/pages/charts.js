// A histogram, and a grid with named rows and columns.

const BINS = 20;
const CELL = 14, LETTER = 7, MARGIN = 8, TITLE = 20; // in pixels
const LONGEST_LABEL = 24;

/** Pale bars for all values, and dark ones for those that the filter keeps. */
function histogram(all, kept, [low, high] = [smallest(all), largest(all)]) {
  if (!all.length) return [];
  const width = (high - low || 1) / BINS;
  const [totals, counts] = [all, kept].map((values) => {
    const bins = Array(BINS).fill(0);
    for (const value of values) bins[Math.min(Math.floor((value - low) / width), BINS - 1)]++;
    return bins;
  });
  const height = (count) => `height: ${count ? Math.max((100 * count) / largest(totals), 3) : 0}%`;
  const bars = totals.map((total, at) => html("span",
    { title: `${counts[at]} of ${total} from ${decimal(low + at * width)} to ${decimal(low + (at + 1) * width)}` },
    html("span", { class: "all", style: height(total) }), html("span", { class: "kept", style: height(counts[at]) })));
  return [
    html("div", { class: "bars", role: "img", "aria-label": `Histogram. The highest bar has ${largest(totals)}.` }, bars),
    html("div", { class: "axis" }, note(decimal(low)), note(`highest bar: ${whole(largest(totals))}`), note(decimal(high))),
  ];
}

function shortened(label) {
  const letters = [...label];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : label;
}

/** A figure that scrolls on a narrow screen, and shrinks on paper. */
function drawing(width, height, label, ...children) {
  const attributes = { viewBox: `0 0 ${width} ${height}`, width, height, role: "group", "aria-label": label };
  return html("div", { class: "drawing", tabindex: 0 }, svg("svg", attributes, children));
}

/** Each of `cells` has a `row`, a `column`, a `shape` drawn about the origin, a `title` and an `href`. */
function grid({ rows, columns, cells, label, titles = [] }) {
  const room = (labels) => (titles.length ? TITLE : 0) + MARGIN + LETTER * largest(labels.map((one) => widthOf(shortened(one))));
  const [left, top] = [room(rows), room(columns)];
  const [right, bottom] = [left + CELL * columns.length, top + CELL * rows.length];
  const [x, y] = [(column) => left + CELL * (column + 0.5), (row) => top + CELL * (row + 0.5)];
  const columnLabel = (name, at) => (widthOf(name) > 1
    ? svg("text", { transform: `translate(${x(at)} ${top - 4}) rotate(-90)` }, shortened(name))
    : svg("text", { x: x(at), y: top - 9, "text-anchor": "middle" }, name));
  const titleWidth = LETTER * 1.2 * LONGEST_LABEL * Boolean(titles.length);
  return drawing(Math.max(right, left + titleWidth) + 1, Math.max(bottom, top + titleWidth) + 1, label,
    titles.length > 0 && [
      svg("text", { class: "title", transform: `translate(${TITLE / 2} ${top}) rotate(-90)`, "text-anchor": "end" }, shortened(titles[0])),
      svg("text", { class: "title", x: left, y: TITLE / 2 }, shortened(titles[1])),
    ],
    rows.map((name, at) => [
      svg("path", { class: "rule", d: `M${left} ${y(at)}H${right}` }),
      svg("text", { x: left - 4, y: y(at), "text-anchor": "end" }, shortened(name)),
    ]),
    columns.map((name, at) => [svg("path", { class: "rule", d: `M${x(at)} ${top}V${bottom}` }), columnLabel(name, at)]),
    // The keyboard reaches the same links in a table, without a stop at every cell.
    cells.map((cell) => svg("a", { href: cell.href, tabindex: -1, transform: `translate(${x(cell.column)} ${y(cell.row)})` },
      svg("title", {}, cell.title), square({ fill: "transparent" }), cell.shape)));
}

const square = (attributes) => svg("rect", { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL, ...attributes });
