// node render.js HOST FOLDER renders compiled templates with the real framework.
//
// stdin is JSON: for each template's name, a list of inputs. stdout is JSON too: for each, the
// tree of the HTML, or the error. The host "marko" takes the sources, and "parse" takes NAME.html.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import { treeOf } from "./tree.js";

const [host, folder] = process.argv.slice(2);
const require = createRequire(import.meta.url);
const load = async (name) => (await import(pathToFileURL(join(folder, name + ".mjs")))).default;

// convert makes a .mjs file of each file with an extension. One that the framework rejects throws when it is imported.
async function convert(extension, toTypeScript) {
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(extension))) {
    const file = join(folder, name);
    let code;
    try {
      const [text, loader] = await toTypeScript(readFileSync(file, "utf8"), file);
      code = transformSync(text, { loader, jsx: "automatic" }).code.replaceAll(extension + '";', '.mjs";');
    } catch (error) {
      code = `throw new Error(${JSON.stringify("does not compile: " + error.message)});`;
    }
    writeFileSync(file.slice(0, -extension.length) + ".mjs", code);
  }
}

const hosts = {
  parse: () => (name) => readFileSync(join(folder, name + ".html"), "utf8"),

  html: () => async (name, input) => (await load(name))(input),

  marko() {
    require("./marko.cjs").hook();
    return (name, input) =>
      require(join(folder, name + ".marko"))
        .default.render(input)
        .toString()
        .replace(/<!--M_[^>]*-->|<!>|<script>(?:\(e=>\(self\[e\]|M\._\.).*?<\/script>/gs, "");
  },

  async react() {
    const { createElement } = await import("react");
    const { renderToStaticMarkup } = await import("react-dom/server");
    await convert(".tsx", (code) => [code, "tsx"]);
    return async (name, input) => renderToStaticMarkup(createElement(await load(name), input));
  },

  async solid() {
    const { transform } = await import("@solidjs/compiler");
    const { createComponent, renderToString } = await import("@solidjs/web");
    await convert(".tsx", (code, filename) => [transform(code, { filename, generate: "ssr" }).code, "ts"]);
    return async (name, input) => {
      const component = await load(name);
      return renderToString(() => createComponent(component, input)).replace(/<!--!\$-->|<script>[^<]*_\$HY.*?<\/script>/gs, "");
    };
  },

  async astro() {
    const { transform } = await import("@astrojs/compiler");
    const container = await (await import("astro/container")).experimental_AstroContainer.create();
    const options = { internalURL: "astro/compiler-runtime", resultScopedSlot: true, renderScript: true, resolvePath: async (path) => path };
    await convert(".astro", async (code, filename) => [(await transform(code, { ...options, filename })).code, "ts"]);
    return async (name, props) => {
      const partial = !/^<!doctype/im.test(readFileSync(join(folder, name + ".astro"), "utf8"));
      return container.renderToString(await load(name), { props, partial });
    };
  },
};

const render = await hosts[host]();
const results = {};
for (const [name, inputs] of Object.entries(await json(process.stdin))) {
  results[name] = [];
  for (const input of inputs) {
    try {
      results[name].push(treeOf(await render(name, input)));
    } catch (error) {
      results[name].push({ error: String(error?.message ?? error) });
    }
  }
}
process.stdout.write(JSON.stringify(results));
