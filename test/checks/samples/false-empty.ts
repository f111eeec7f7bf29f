const spinner = (style) =>
  `<div role="progressbar" style="width: 30px; height: 30px; border: 3px solid; ${style}"></div>`;

export default {
  settings: { wordingsOnceLoaded: ["Tilaukset", "0 kpl", "Lamppu"] },
  fires: ["<h1>Tilaukset</h1><p>Ei tilauksia</p>", `${spinner("margin-bottom: 150px")}<p>Ei tilauksia</p>`],
  quiet: [
    "<h1>Tilaukset</h1><p>0 kpl</p>",
    "<h1>Tilaukset</h1><p>Ladataan…</p>",
    `${spinner("")}<p>Ei tilauksia</p>`,
    "<nav>Ei viestejä</nav><h1>Tilaukset</h1>",
  ],
};
