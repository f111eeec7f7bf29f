module.exports = require("./cell.cjs").awaitFonts;
