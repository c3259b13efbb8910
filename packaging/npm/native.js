"use strict";

const { name, version } = require("./package.json");

/** @returns {string} The path of this platform's binary. Without one, the process ends. */
module.exports = function native() {
  const wanted = `${name}-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${wanted}/guard${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    console.error(`guard: ${wanted}@${version} is missing. Install it too, or install without --omit=optional.`);
    process.exit(2); // As a hook's answer, 2 blocks the call.
  }
};
