// Building the page. Users' text only ever becomes text nodes and attribute values.

const data = JSON.parse(document.getElementById("data").textContent);
const views = new Map(); // for each section that a script draws, what draws it

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child);
  }
  return element;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const note = (...children) => html("small", {}, children);
const address = (view, filter) => `#/${view}?${new URLSearchParams(filter)}`;
const link = (view, filter, ...children) => html("a", { href: address(view, filter) }, children);
const joined = (parts, separator) => parts.map((part, at) => (at ? [separator, part] : part));

const whole = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const decimal = (value, digits = 2) => (value == null ? "–" : value.toFixed(digits).replace("-", "−"));
const signed = (value) => (value > 0 ? "+" : "") + decimal(value);

/** An object for each row of some columns, with its place in `at`. */
function rowsOf(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, at) => {
    const row = { at };
    for (const name of names) row[name] = columns[name][at];
    return row;
  });
}

function groupsOf(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function once(compute) {
  let value;
  return () => (value ??= compute());
}

const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (numbers) => numbers.reduce((a, b) => Math.min(a, b), Infinity);
