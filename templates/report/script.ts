// The report's one script. It is the same in every report, and reads its data from the markup.
const form = document.querySelector("#filters") as HTMLFormElement;
const inspector = document.querySelector("#inspector") as HTMLDialogElement;
const details = document.querySelector("#details") as HTMLElement;
const selects = [...form.querySelectorAll("select")];
const headers = [...document.querySelectorAll<HTMLElement>("#grid thead .slot")];
const tileCount = document.querySelectorAll(".tile").length;
const groups = [...document.querySelectorAll<HTMLElement>("#grid tbody")].map((body) => ({
  body,
  rows: [...body.querySelectorAll<HTMLElement>(".row")].map((row) => ({
    row,
    slots: [...row.querySelectorAll("td")].map((slot) => ({ slot, tile: slot.querySelector<HTMLElement>(".tile") })),
  })),
}));

/** Hides rows and columns only as a whole, which keeps the grid aligned. */
function applyFilters(): void {
  const chosen = selects.filter((select) => select.value).map(({ name, value }): [string, string] => [name, value]);
  const usedColumns = new Set<number>();
  let shown = 0;
  for (const { body, rows } of groups) {
    for (const { row, slots } of rows) {
      const shownBefore = shown;
      for (const [column, { tile }] of slots.entries()) {
        if (!tile) continue;
        const matches = chosen.every(([name, value]) => tile.dataset[name]?.split(" ").includes(value));
        tile.toggleAttribute("hidden", !matches);
        if (matches) usedColumns.add(column);
        if (matches) shown++;
      }
      row.toggleAttribute("hidden", shown === shownBefore);
    }
    body.toggleAttribute(
      "hidden",
      rows.every(({ row }) => row.hidden),
    );
  }
  const hideIfUnused = (slot: HTMLElement, column: number): boolean =>
    slot.toggleAttribute("hidden", !usedColumns.has(column));
  headers.forEach(hideIfUnused);
  for (const { slots } of groups.flatMap((group) => group.rows))
    slots.forEach(({ slot }, column) => hideIfUnused(slot, column));

  (document.querySelector("#count") as HTMLElement).textContent = `Showing ${shown} of ${tileCount} cells`;
  (document.querySelector("#no-match") as HTMLElement).hidden = shown > 0;
  const url = new URL(location.href);
  url.search = new URLSearchParams(chosen).toString();
  history.replaceState(null, "", url);
}

function setHash(hash: string): void {
  const url = new URL(location.href);
  url.hash = hash;
  history.replaceState(null, "", url);
}

function inspect(hash: string): void {
  const detail = hash.startsWith("#cell-") && document.getElementById(hash.slice(1));
  if (!detail) return inspector.close();
  details.append(...inspector.children);
  inspector.append(detail);
  if (!inspector.open) inspector.showModal();
  detail.querySelector<HTMLElement>(".close")?.focus();
  setHash(hash);
}

document.addEventListener("click", (event) => {
  if (event.target === inspector) return inspector.close();
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inspect(link.hash);
});
inspector.addEventListener("close", () => {
  if (!inspector.open) setHash("");
});
window.addEventListener("hashchange", () => inspect(location.hash));
form.addEventListener("change", applyFilters);
form.addEventListener("reset", () => {
  for (const select of selects) select.value = "";
  applyFilters();
});

const query = new URLSearchParams(location.search);
for (const select of selects) {
  select.value = query.get(select.name) ?? "";
  // An unknown value selects nothing.
  if (select.selectedIndex < 0) select.value = "";
}
form.hidden = false;
details.classList.add("scripted");
applyFilters();
inspect(location.hash);
