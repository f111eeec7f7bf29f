const { prepare } = require("./cell.cjs");

module.exports = async (page, { cell }) => {
  await page.emulateMedia({ colorScheme: cell.theme, reducedMotion: "reduce" });
  await prepare(page, cell);
};
