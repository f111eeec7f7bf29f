const spinner = (style) =>
  `<div role="progressbar" style="width: 30px; height: 30px; border: 3px solid; ${style}"></div>`;

export default {
  settings: { wordingsOnceLoaded: ["Tilaukset", "0 kpl", "Lamppu"] },
  fires: [
    "<nav>Tilaukset</nav><main></main>",
    "<h1>Tilaukset</h1><p>Ei tilauksia</p>",
    `${spinner("margin-bottom: 150px")}<p>Ei tilauksia</p>`,
  ],
  quiet: [
    '<nav>Tilaukset</nav><main><div style="height: 20px; background: #ddd"></div></main>',
    "<h1>Tilaukset</h1><p>0 kpl</p>",
    "<h1>Tilaukset</h1><p>Ladataan…</p>",
    `${spinner("")}<p>Ei tilauksia</p>`,
    "<nav>Ei viestejä</nav><h1>Tilaukset</h1>",
  ],
};
