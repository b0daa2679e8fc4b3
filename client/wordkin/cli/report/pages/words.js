// Showing and finding words in any script.

const GAP = "-"; // in a multiple alignment
const LETTER_WIDTH = 0.55, LARGE_LETTER_WIDTH = 1.1, PADDING = 0.75; // in ems
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const ACCENT = "[\\p{M}\\p{Lm}]";
// Unicode does not part these letters from their strokes.
const STROKED = new Map([["d", "[dđ]"], ["h", "[hħ]"], ["i", "[iıɨ]"], ["l", "[lłɫ]"], ["o", "[oø]"], ["u", "[uʉ]"]]);

const text = (content) => html("bdi", {}, content);
const word = (content) => html("bdi", { class: RIGHT_TO_LEFT.test(content) ? "word large" : "word" }, content);
const carried = (segment) => segment.replace(/(?<=^|[ [])(?=\p{M})/gu, "◌");
const sound = (segment) => word(segment && segment !== GAP ? carried(segment) : "∅");
const widthOf = (segment) => [...carried(segment).replace(/\p{M}/gu, "")].length;

/** The direction of most of these words, or else of the first. */
function directionOf(words) {
  const leftwards = words.map((one) => RIGHT_TO_LEFT.test(one));
  const lead = 2 * leftwards.filter(Boolean).length - words.length;
  return lead > 0 || (lead === 0 && leftwards[0]) ? "rtl" : "ltr";
}

/** An alignment of words that run both ways shows some of them backwards, and has to say so. */
function directionNote(words) {
  if (new Set(words.map((one) => RIGHT_TO_LEFT.test(one))).size < 2) return null;
  return html("small", { class: "direction" }, directionOf(words) === "rtl" ? "← read from the right" : "read from the left →");
}

const segmentCell = (segment) => (segment && segment !== GAP ? word(carried(segment)) : html("bdi", { class: "word gap" }, "–"));

/** Each row of a multiple alignment, with columns of one width throughout. */
function alignedRows(rows, marked = () => false) {
  const dir = directionOf(rows.map((row) => row.join("")));
  const letterWidth = RIGHT_TO_LEFT.test(rows.flat().join("")) ? LARGE_LETTER_WIDTH : LETTER_WIDTH;
  const columns = Array.from({ length: largest(rows.map((row) => row.length)) }, (_, at) => {
    const segments = rows.map((row) => row[at] ?? GAP);
    const groups = [...groupsOf(segments, (segment) => segment.toLowerCase())].filter(([segment]) => segment !== GAP);
    const [first, second] = groups.sort((a, b) => b[1].length - a[1].length);
    const stands = first && first[1].length > (second?.[1].length ?? 1);
    return { width: letterWidth * largest(segments.map(widthOf)) + PADDING, usual: stands ? first[0] : null };
  });
  const cells = (row, place) => row.map((segment, at) => {
    const tone = segment === GAP ? "" : segment.toLowerCase() === columns[at].usual ? "usual" : "other";
    const attributes = { class: tone, style: `--ems: ${columns[at].width}` };
    return html(marked(place, at) ? "mark" : "span", attributes, segmentCell(segment));
  });
  const style = `--ems: ${columns.reduce((sum, column) => sum + column.width, 0)}`;
  return rows.map((row, place) => html("div", { class: "fit", style }, html("div", { class: "alignment multiple", dir }, cells(row, place))));
}

/** A test of texts. Case does not count, nor do the accents that the query leaves out. */
function searchFor(query, { wholeWords = false } = {}) {
  const letters = [...query.trim().normalize("NFD")].map(
    (letter) => (STROKED.get(letter.toLowerCase()) ?? `\\u{${letter.codePointAt(0).toString(16)}}`));
  // A typed accent must not compete with those that may be skipped, or a long word would take forever.
  const source = letters.map((letter, at) => (at ? `(?:(?!${letter})${ACCENT})*` : "") + letter).join("");
  const pattern = new RegExp(wholeWords ? `(?<![\\p{L}\\p{M}])${source}(?!${ACCENT}*\\p{L})` : source, "iu");
  return (content) => content != null && pattern.test(content.normalize("NFD"));
}

/** A test of a row: the query is part of one of its words, or a whole word of one of its meanings. */
function searchRows(wordsOf, meaningsOf = () => []) {
  return (query) => {
    const [inWord, inMeaning] = [searchFor(query), searchFor(query, { wholeWords: true })];
    return (row) => wordsOf(row).some(inWord) || meaningsOf(row).some(inMeaning);
  };
}
