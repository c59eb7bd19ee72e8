// Real Marko, as the tests and the benchmarks run it.

const { readFileSync } = require("node:fs");
const { compileSync } = require("@marko/compiler");
const translator = require("marko/translator");

exports.compile = (text, file) => compileSync(text, file, { translator, output: "html", modules: "cjs", optimize: true, cache: new Map() }).code;

// hook lets require load .marko files.
exports.hook = () => {
  require.extensions[".marko"] = (module, file) => module._compile(exports.compile(readFileSync(file, "utf8"), file), file);
};
