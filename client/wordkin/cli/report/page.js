const PAGE = 200;
const byId = (id) => document.getElementById(id);
const body = byId("results").tBodies[0];
const rows = [...body.rows];
let shown = PAGE;
let chosen = null;

// A correspondence of several letters spans up to four links.
function hasCorrespondence(row, { source, target }) {
  const links = [...row.querySelectorAll(".alignment span")];
  const side = (run, index) => run.map((link) => link.children[index].textContent).join("").toLowerCase();
  const same = (run, index, letters) => side(run, index) === letters.replaceAll(" ", "").toLowerCase();
  return links.some((_, start) =>
    [1, 2, 3, 4].map((size) => links.slice(start, start + size)).some((run) => same(run, 0, source) && same(run, 1, target)));
}

function show() {
  const wanted = byId("filter").value.toLowerCase().normalize();
  const words = (row) => [...row.querySelectorAll("td:not(.number) bdi")].map((cell) => cell.textContent).join("\n");
  let count = 0;
  for (const row of rows) {
    const matches = (!wanted || words(row).toLowerCase().normalize().includes(wanted)) && (!chosen || hasCorrespondence(row, chosen));
    row.hidden = !matches || ++count > shown;
  }
  byId("count").textContent = `${count} of ${rows.length}`;
  byId("more").hidden = count <= shown;
  byId("chosen").hidden = !chosen;
  byId("chosen").textContent = chosen ? `${chosen.source || "∅"} : ${chosen.target || "∅"} ×` : "";
}

function sortBy(heading) {
  const ascending = heading.ariaSort !== "ascending";
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = ascending ? "ascending" : "descending";
  const order = (a, b) => ("value" in a.dataset ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent));
  rows.sort((a, b) => (ascending ? 1 : -1) * order(a.cells[heading.cellIndex], b.cells[heading.cellIndex]));
  rows.forEach((row) => body.append(row));
}

function onClick(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", () => { action(button); show(); });
  }
}

onClick("#results th button", (button) => sortBy(button.parentNode));
onClick("#map button", (button) => { chosen = button.dataset; });
onClick("#chosen", () => { chosen = null; });
onClick("#more", () => { shown += 5 * PAGE; });
byId("filter").addEventListener("input", show);
show();
