// Puts the binary in the launcher's place, so that a project's entry, which finds guard on PATH, starts no Node.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

const binary = require("./native.js")();
// On Windows, and under other package managers, a generated script has already chosen Node to run the launcher.
if (process.platform !== "win32" && process.env.npm_config_user_agent?.startsWith("npm/")) {
  const launcher = path.join(__dirname, "bin", "guard");
  fs.copyFileSync(binary, `${launcher}.new`);
  fs.renameSync(`${launcher}.new`, launcher);
}
