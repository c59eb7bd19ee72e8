import { parse, parseFragment } from "parse5";

// treeOf describes what a browser makes of HTML: all of it as "tree", and as "shape" without any text or values.
export function treeOf(html) {
  const root = /^<!doctype/i.test(html) ? parse(html) : parseFragment(html);
  return { tree: describe(root, JSON.stringify), shape: describe(root, () => "") };
}

function describe(node, quote) {
  const children = () => (node.content ?? node).childNodes.map((child) => describe(child, quote)).join("");
  switch (node.nodeName) {
    case "#text":
      return quote(node.value);
    case "#comment":
      return `<!--${quote(node.data)}-->`;
    case "#documentType":
      return `<!doctype ${node.name}>`;
    case "#document":
    case "#document-fragment":
      return children();
  }
  const attrs = node.attrs.filter(({ name }) => name !== "_hk").map((a) => ` ${a.prefix ? a.prefix + ":" : ""}${a.name}=${quote(a.value)}`);
  return `<${node.tagName}${attrs.sort().join("")}>${children()}</${node.tagName}>`;
}
