// node measure.js CASE OURS prints, as JSON, the CPU seconds that warm Marko takes to compile CASE.mx, and
// those that its output and the module OURS take to render CASE.json, as it is and with 1,000 products.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { treeOf } from "./tree.js";

const [base, ours] = process.argv.slice(2);
const require = createRequire(import.meta.url);
const { compile } = require("./marko.cjs");
const [text, small] = [readFileSync(base + ".mx", "utf8"), JSON.parse(readFileSync(base + ".json", "utf8"))];
const large = { ...small, products: Array.from({ length: 1000 }, (_, id) => ({ ...small.products[id % small.products.length], id })) };
const file = fileURLToPath(new URL("page.marko", import.meta.url));

// race returns the median time of a call of each side. They take turns, and the first third of the rounds only warms up.
function race(calls, ...sides) {
  const times = sides.map(() => []);
  for (let round = 0; round < 15; round++) {
    sides.forEach((side, i) => {
      const start = process.cpuUsage();
      for (let n = 0; n < calls; n++) side();
      const { user, system } = process.cpuUsage(start);
      times[i].push((user + system) / 1e6 / calls);
    });
  }
  return times.map((all) => all.slice(5).sort((a, b) => a - b)[5]);
}

const marko = { exports: {} };
new Function("exports", "require", compile(text, file))(marko.exports, require);
const renderers = [(input) => marko.exports.default.render(input).toString(), (await import(pathToFileURL(ours))).default];
const trees = renderers.map((render) => treeOf(render(large).replace(/<!--M_[^>]*-->|<!>/g, "")).tree);
if (trees[0] !== trees[1]) throw new Error("the two pages differ");

// Measuring a string's bytes joins its pieces, as sending it would.
const rendering = (input, calls) => race(calls, ...renderers.map((render) => () => Buffer.byteLength(render(input))));
console.log(JSON.stringify({ small: rendering(small, 2000), large: rendering(large, 20), compile: race(5, () => compile(text, file))[0] }));
