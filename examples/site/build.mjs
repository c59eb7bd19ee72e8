// Writes the site's pages into the folder that has the compiled templates:
//
//   morphc compile examples/site -o out/site
//   node examples/site/build.mjs out/site

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2] ?? ".";

const bulbs = [
  { id: "tulip", name: "Tulip <early>", colour: "crimson", stock: 3, care: { Depth: "15 cm", Light: "Full sun" } },
  { id: "crocus", name: "Crocus", colour: "slateblue", stock: 0, care: { Depth: "8 cm", Light: "Sun or light shade" } },
  { id: "daffodil", name: "Daffodil", colour: "gold", stock: 40, care: { Depth: "15 cm", Light: "Sun or light shade" } },
];

/**
 * @param {string} page
 * @param {string} template
 * @param {object} input
 */
async function write(page, template, input) {
  const { default: render } = await import(pathToFileURL(join(folder, template + ".mjs")).href);
  writeFileSync(join(folder, page + ".html"), render(input));
}

await write("index", "index", { bulbs });
for (const bulb of bulbs) await write(bulb.id, "bulb", bulb);
