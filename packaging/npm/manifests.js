// Writes the package.json of each npm package: node manifests.js VERSION FOLDER. GoReleaser packs them.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const selector = require("./package.json");

const [version, folder] = process.argv.slice(2);
/** Go's names, and Node's for the same. */
const systems = { linux: "linux", darwin: "darwin", windows: "win32" };
const processors = { amd64: "x64", arm64: "arm64" };

/**
 * @param {string} name
 * @param {object} manifest
 */
function write(name, manifest) {
  fs.mkdirSync(path.join(folder, name), { recursive: true });
  fs.writeFileSync(path.join(folder, name, "package.json"), JSON.stringify(manifest, null, 2) + "\n");
}

/** @type {Record<string, string>} */
const optionalDependencies = {};
for (const [goos, os] of Object.entries(systems)) {
  for (const [goarch, cpu] of Object.entries(processors)) {
    const name = `${selector.name}-${os}-${cpu}`;
    const description = `The binary of ${selector.name} for ${os} on ${cpu}`;
    optionalDependencies[name] = version;
    write(`${goos}_${goarch}`, { name, version, description, license: selector.license, os: [os], cpu: [cpu] });
  }
}
write("selector", { ...selector, version, optionalDependencies });
