const form = (fields, label = "Weiter") => `<h1>Willkommen</h1><form>${fields}<button>${label}</button></form>`;
const [NAME, PASSWORD] = ['<input type="email">', '<input type="password">'];

export default {
  settings: { signedInPlace: "/anmeldung" },
  fires: [form(NAME + PASSWORD), form(PASSWORD)],
  quiet: [
    form(NAME + PASSWORD, "Anmelden"),
    form(NAME + PASSWORD + PASSWORD),
    form(`${NAME}<input type="password" autocomplete="new-password">`),
    form(NAME + NAME + PASSWORD),
    `<nav><a href="/">Start</a></nav>${form(PASSWORD)}`,
  ],
};
