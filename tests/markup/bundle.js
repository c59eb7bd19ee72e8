// node bundle.js HOST FOLDER prints FOLDER/HOST.jsx and all that it imports as one script for a browser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "@solidjs/compiler";
import { build } from "esbuild";

const [host, folder] = process.argv.slice(2);
const solid = {
  name: "solid",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.[jt]sx$/ }, ({ path }) => ({
      contents: transform(readFileSync(path, "utf8"), { filename: path, generate: "dom" }).code,
      loader: "ts",
    })),
};
const { outputFiles } = await build({
  entryPoints: [join(folder, host + ".jsx")],
  bundle: true,
  write: false,
  jsx: "automatic",
  define: { "process.env.NODE_ENV": '"production"' },
  plugins: host === "solid" ? [solid] : [],
});
process.stdout.write(outputFiles[0].text);
