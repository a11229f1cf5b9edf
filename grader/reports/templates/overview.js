// Sorts the class report's tables, and searches its students.
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const body = heading.closest("table").tBodies[0];
    const ascending = heading.ariaSort !== "ascending";
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = ascending ? "ascending" : "descending";
    const value = (row) => row.cells[heading.cellIndex].textContent.trim();
    const figure = (row) => (Number.isNaN(parseFloat(value(row))) ? -1 : parseFloat(value(row)));
    const compare = heading.matches(".number")
      ? (a, b) => figure(a) - figure(b)
      : (a, b) => collator.compare(value(a), value(b));
    body.append(...[...body.rows].sort((a, b) => (ascending ? compare(a, b) : compare(b, a))));
  });
}

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

document.getElementById("search").addEventListener("input", (event) => {
  const words = plain(event.target.value).split(/\s+/).filter(Boolean);
  const rows = [...document.querySelectorAll("#roll tbody tr")];
  for (const row of rows) {
    const text = plain(row.textContent);
    row.hidden = !words.every((word) => text.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("found").textContent = words.length ? `${shown} of ${rows.length}` : "";
});
