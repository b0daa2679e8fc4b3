// A list that its section's form filters and sorts. It is drawn a page at a time, and printed whole.

const MOST_PRINTED = 10_000; // rows, which fill some 700 sheets; more would stall the browser
const MOST_OPTIONS = 5_000; // of a menu; past that, a value is picked by its link in a row
const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;

const among = (valuesOf) => (wanted) => (item) => valuesOf(item).includes(wanted);
const between = (valueOf) => ({
  from: (least) => (item) => valueOf(item) != null && valueOf(item) >= Number(least),
  to: (most) => (item) => valueOf(item) != null && valueOf(item) <= Number(most),
});

function offer(id, name, values) {
  const menu = document.getElementById(id).querySelector(`select[name=${name}]`);
  const distinct = [...new Set(values)].filter(Boolean);
  if (distinct.length > MOST_OPTIONS) menu.add(html("option", { disabled: "" }, "too many: click one in the list"));
  else for (const value of distinct.sort(alphabetical)) menu.add(new Option(value, value));
}

/**
 * `tests` has, for each field of the form, a function from its value and the whole filter to a test of items.
 * An item is a row of `columns`, each with a `title`, a `cell` and perhaps a `key` to sort by; or it is a `card`.
 * `orders` are the keys that are no column's. `drawn` is told the items that match, and the filter.
 */
function listing(id, { items, noun, tests, columns, card, orders = {}, page = 100, rowsIn = () => 1, drawn = () => {} }) {
  const section = document.getElementById(id);
  const [form, list, count, more] = ["form", ".list", ".count", ".more"].map((part) => section.querySelector(part));
  const { order, shown } = form.elements;
  const keys = { ...orders, ...Object.fromEntries((columns ?? []).map((column) => [column.name, column.key])) };
  const headings = (columns ?? []).map(heading);
  const body = columns ? html("tbody", {}) : list;
  if (columns) list.append(html("table", {}, html("thead", {}, html("tr", {}, headings)), body));

  function heading({ name, title, key }) {
    if (!key) return html("th", { scope: "col", class: `${name} plain` }, text(title));
    const button = html("button", { type: "button" }, text(title));
    button.addEventListener("click", () => {
      order.value = order.value === name ? `-${name}` : name;
      form.dispatchEvent(new Event("input"));
    });
    // Chromium leaves buttons out of the headings that it repeats on each sheet.
    return html("th", { scope: "col", class: name }, button, html("bdi", { class: "on-paper" }, title));
  }

  function matching(filter) {
    const wanted = Object.keys(tests).filter((name) => filter[name]).map((name) => tests[name](filter[name], filter));
    const found = items().filter((item) => wanted.every((test) => test(item)));
    const [key, sign] = [keys[order.value.replace(/^-/, "")], order.value.startsWith("-") ? -1 : 1];
    const compare = (a, b) => (typeof a === "string" ? alphabetical(a, b) : a - b);
    return key ? found.sort((a, b) => sign * compare(key(a), key(b))) : found;
  }

  function printable(found) {
    let rows = 0;
    return found.filter((item) => (rows += rowsIn(item)) <= MOST_PRINTED).length;
  }

  function row(item, filter) {
    const cells = columns.map(({ name, title, cell }) => html("td", { class: name, "data-title": title }, cell(item, filter)));
    return html("tr", {}, cells);
  }

  views.set(id, (filter, onPaper) => {
    const found = matching(filter);
    const size = Math.min(found.length, onPaper ? printable(found) : Math.max(Number(shown.value) || 0, page));
    body.replaceChildren();
    fill(body, {}, found.slice(0, size).map((item) => (card ?? row)(item, filter)));
    columns?.forEach(({ name }, at) => {
      headings[at].ariaSort = order.value === name ? "ascending" : order.value === `-${name}` ? "descending" : null;
    });
    const all = counted(items().length, noun);
    const matches = found.length === items().length ? all : `${whole(found.length)} of ${all} ${found.length === 1 ? "matches" : "match"}`;
    count.textContent = size === found.length ? `${matches}.`
      : `${matches}; the first ${whole(size)} are ${onPaper ? "printed. Filter to print the others" : "shown"}.`;
    more.hidden = size === found.length;
    more.textContent = `Show ${whole(Math.min(2 * page, found.length - size))} more`;
    drawn(found, filter);
  });

  more.addEventListener("click", () => {
    const before = body.children.length;
    shown.value = before + 2 * page;
    form.dispatchEvent(new Event("change"));
    focusOn(body.children[before]);
  });
}

function focusOn(element) {
  element.tabIndex = -1;
  element.focus();
}
