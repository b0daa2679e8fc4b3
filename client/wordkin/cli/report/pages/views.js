// One section is open at a time. The address holds its name and its filter, so Back and reloading keep both.

const sections = [...document.querySelectorAll("main > section")];
const drawnFor = new Map(); // the address that each section shows
let onPaper = false;
const leftBy = new Map(); // the link by which each was left
const tabOf = (section) => document.querySelector(`nav a[data-view=${section.id}]`);
const fieldsOf = (section) => [...section.querySelectorAll("form [name]")];
const filterOf = (section) => Object.fromEntries(fieldsOf(section).filter((field) => field.value).map((field) => [field.name, field.value]));

/** Draw a section if its filter has changed, and tell whether it had. */
function draw(section) {
  const filter = filterOf(section);
  const shown = address(section.id, filter);
  if (drawnFor.get(section) === shown) return false;
  drawnFor.set(section, shown);
  tabOf(section).href = shown;
  views.get(section.id)?.(filter, onPaper);
  section.querySelector(".filter-in-words")?.replaceChildren(inWords(section));
  return true;
}

function inWords(section) {
  const parts = fieldsOf(section).filter((field) => field.value && field.labels?.length).map(
    (field) => `${field.ariaLabel ?? field.labels[0].firstChild.textContent.trim()} “${field.selectedOptions?.[0].text ?? field.value}”`);
  return parts.length ? `Filter: ${parts.join(", ")}.` : "";
}

function openAddress() {
  const [, name, query] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  const open = sections.find((section) => section.id === name) ?? sections[0];
  const filter = new URLSearchParams(query);
  for (const field of fieldsOf(open)) {
    const value = filter.get(field.name) ?? "";
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
    field.value = value;
  }
  for (const section of sections) {
    section.classList.toggle("open", section === open);
    tabOf(section).ariaCurrent = section === open ? "page" : null;
  }
  return { open, changed: draw(open) };
}

addEventListener("hashchange", () => {
  const onTab = document.activeElement.closest("nav");
  const { open, changed } = openAddress();
  if (!onTab && !changed && leftBy.get(open)?.isConnected) return leftBy.get(open).focus();
  if (!onTab) focusOn(open.querySelector(".count") ?? open);
  scrollTo(0, 0);
  if (!onTab) document.activeElement.scrollIntoView({ block: "nearest" });
});

for (const section of sections) {
  section.addEventListener("click", (event) => leftBy.set(section, event.target.closest("a")));
  const form = section.querySelector("form");
  const apply = () => {
    if (draw(section)) history.replaceState(null, "", drawnFor.get(section));
  };
  form?.addEventListener("change", apply);
  form?.addEventListener("submit", (event) => event.preventDefault());
  form?.addEventListener("input", () => {
    form.elements.shown.value = "";
    apply();
  });
  form?.querySelector(".clear").addEventListener("click", () => {
    for (const field of fieldsOf(section)) field.value = "";
    apply();
  });
}

function setOnPaper(wanted) {
  if (wanted === onPaper) return;
  onPaper = wanted;
  drawnFor.clear();
  for (const section of sections.filter((one) => one.matches(".open, .printed"))) draw(section);
}
addEventListener("beforeprint", () => setOnPaper(true));
addEventListener("afterprint", () => setOnPaper(false));
matchMedia("print").addEventListener("change", (media) => setOnPaper(media.matches));
openAddress();
