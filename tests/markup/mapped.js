// node mapped.js FILE WORD... prints where FILE.map says that the first of each word in FILE comes from, as Node reads it.

import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";

const [file, ...words] = process.argv.slice(2);
const map = new SourceMap(JSON.parse(readFileSync(file + ".map", "utf8")));
const lines = readFileSync(file, "utf8").split("\n");
for (const word of words) {
  const line = lines.findIndex((text) => text.includes(word));
  const entry = map.findEntry(line, lines[line].indexOf(word));
  console.log(entry.originalSource === undefined ? "unmapped" : `${entry.originalSource}:${entry.originalLine + 1}:${entry.originalColumn}`);
}
