const form = (fields, label = "Weiter") => `<h1>Willkommen</h1><form>${fields}<button>${label}</button></form>`;
const [NAME, PASSWORD] = ['<input type="email">', '<input type="password">'];
const MENU = '<header><a href="/">Start</a> <a href="/lager">Lager</a></header>';

export default {
  settings: { signedInPlace: "/anmeldung" },
  fires: [form(NAME + PASSWORD), form(PASSWORD), MENU + form(NAME + PASSWORD)],
  quiet: [
    form(NAME + PASSWORD, "Anmelden"),
    form(NAME + PASSWORD + PASSWORD),
    form(`${NAME}<input type="password" autocomplete="new-password">`),
    form(NAME + NAME + PASSWORD),
    `<nav><a href="/">Start</a></nav>${form(PASSWORD)}`,
    `${MENU}${form(PASSWORD)}`,
    `${MENU}${form(NAME + PASSWORD)}<h2>Hinweise</h2><p>Die Post geht stündlich hinaus.</p>`,
  ],
};
