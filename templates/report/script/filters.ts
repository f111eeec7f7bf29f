import { setAddress } from "./address.js";
import { all, one, rows, sayGone, tiles, valuesOf } from "./page.js";

const form = one<HTMLFormElement>("#filters");
const selects = [...form.querySelectorAll("select")];
const header = one<HTMLTableRowElement>("#grid thead tr");
const groups = [...document.querySelectorAll<HTMLElement>("#grid tbody")];

/** A CI server may show the file at a signed address, which a reload needs whole. */
const hostsQuery = [...new URLSearchParams(location.protocol === "file:" ? "" : location.search)].filter(
  ([name]) => name !== "cause" && name !== "check" && !(name in form.elements),
);

let shownCause = "";

function showOnlyCause(id: string): void {
  if (id === shownCause) return;
  shownCause = id;
  for (const card of all(".cause, .new-pictures")) card.hidden = id !== "" && card.dataset.cause !== id;
  for (const list of all<HTMLDetailsElement>(".folded")) {
    list.open = id !== "" && list.querySelector(".cause:not([hidden])") !== null;
    list.hidden = id !== "" && !list.open;
  }
}

/** Hides rows and columns only as a whole, which keeps the grid aligned. */
function applyFilters(isStep: boolean): void {
  const chosen = selects.filter((select) => select.value).map(({ name, value }): [string, string] => [name, value]);
  setAddress("search", new URLSearchParams([...hostsQuery, ...chosen]).toString(), isStep);
  const shown = tiles.filter(
    (tile) =>
      !tile.element.toggleAttribute("hidden", !chosen.every(([name, value]) => valuesOf(tile, name).includes(value))),
  );
  const usedRows = new Set(shown.map(({ row }) => rows[row]));
  const usedColumns = new Set(shown.map(({ column }) => column));
  const usedGroups = new Set([...usedRows].map((row) => row?.parentElement));
  for (const row of rows) row.toggleAttribute("hidden", !usedRows.has(row));
  for (const group of groups) group.toggleAttribute("hidden", !usedGroups.has(group));
  for (const row of [header, ...usedRows]) {
    let slot = row?.firstElementChild;
    for (let column = 0; (slot = slot?.nextElementSibling); column++)
      slot.toggleAttribute("hidden", !usedColumns.has(column));
  }
  one("#count").textContent = `Showing ${shown.length} of ${tiles.length} cells`;
  one("#no-match").hidden = shown.length > 0;
  showOnlyCause(Object.fromEntries(chosen).cause ?? "");
}

function describeGone(name: string, value: string): string {
  if (name === "cause" && document.getElementById(`fixed-${value}`)) return `The cause ${value} is fixed.`;
  return `The link names the ${name} "${value}", which this report does not have.`;
}

export function filterBy(search: string, isStep = false): void {
  const query = new URLSearchParams(search);
  // An unknown value selects nothing.
  for (const select of selects) select.value = query.get(select.name) ?? "";
  const isGone = (name: string): boolean =>
    selects.find((select) => select.name === name)?.value !== query.get(name) &&
    (name === "cause" || name === "check" || name in form.elements);
  sayGone([...query].flatMap(([name, value]) => (value && isGone(name) ? describeGone(name, value) : [])).join(" "));
  for (const select of selects) if (select.selectedIndex < 0) select.value = "";
  applyFilters(isStep);
}

export function startFilters(): void {
  form.addEventListener("change", () => applyFilters(true));
  form.addEventListener("reset", () => filterBy("", true));
  one(".overview").addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a.same-cause");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    filterBy(link.search, true);
    scrollTo(0, 0);
  });
  form.hidden = false;
  // The filters wrap where they must, and the grid's headers stick below them.
  new ResizeObserver(() => one("#grid").style.setProperty("--filters-size", `${form.offsetHeight}px`)).observe(form);
}
