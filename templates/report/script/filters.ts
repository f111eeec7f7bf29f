import { one, rows, setAddress, tiles, valuesOf } from "./page.js";

const form = one<HTMLFormElement>("#filters");
const selects = [...form.querySelectorAll("select")];
const header = one<HTMLTableRowElement>("#grid thead tr");
const groups = [...document.querySelectorAll<HTMLElement>("#grid tbody")];

/** Hides rows and columns only as a whole, which keeps the grid aligned. */
function applyFilters(): void {
  const chosen = selects.filter((select) => select.value).map(({ name, value }): [string, string] => [name, value]);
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
  setAddress("search", new URLSearchParams(chosen).toString());
}

export function filterBy(search: string): void {
  const query = new URLSearchParams(search);
  for (const select of selects) {
    select.value = query.get(select.name) ?? "";
    // An unknown value selects nothing.
    if (select.selectedIndex < 0) select.value = "";
  }
  applyFilters();
}

export function startFilters(): void {
  form.addEventListener("change", applyFilters);
  form.addEventListener("reset", () => filterBy(""));
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a.same-cause")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      filterBy(link.search);
    });
  }
  form.hidden = false;
  filterBy(location.search);
}
