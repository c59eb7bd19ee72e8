// Support functions for all hosts. An output file gets those that it uses, without the comments.
// Each declaration begins with "export" and a name that begins with __mx.

/** @typedef {Record<string, any>} Fields */

/** @param {unknown} value */
export function __mxText(value) {
  return value || value === 0 ? String(value) : "";
}

/**
 * The value of an attribute, or undefined to omit it.
 * @param {unknown} value
 */
export function __mxValue(value) {
  return value == null || value === false ? undefined : value === true ? "" : String(value);
}

/**
 * Whether an attribute is present.
 * @param {unknown} value
 */
export function __mxFlag(value) {
  return value != null && value !== false;
}

/**
 * @param {any} value
 * @param {string} separator
 * @param {(key: string, value: unknown) => string} entry
 * @returns {string}
 */
export function __mxJoin(value, separator, entry) {
  if (!value) return "";
  if (typeof value !== "object") return String(value);
  let joined = "";
  if (Array.isArray(value)) {
    for (const item of value) {
      const part = __mxJoin(item, separator, entry);
      if (part) joined = joined ? joined + separator + part : part;
    }
  } else {
    for (const key in value) {
      const part = entry(key, value[key]);
      if (part) joined = joined ? joined + separator + part : part;
    }
  }
  return joined;
}

/** @param {unknown} value */
export function __mxClass(value) {
  return __mxJoin(value, " ", (name, on) => (on ? name : "")) || undefined;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function __mxDeclaration(name, value) {
  return value || value === 0 ? (name + ":" + value).replaceAll(";", "\\3B ") : "";
}

/** @param {unknown} value */
export function __mxStyle(value) {
  return __mxJoin(value, ";", __mxDeclaration) || undefined;
}

/** @param {string} code */
export function __mxScript(code) {
  return code.replace(/\x3C(?=\/?script|!--)/gi, "\\x3C");
}

/** @param {string} css */
export function __mxSheet(css) {
  return css.replace(/\x3C(?=\/style)/gi, "\\3C");
}

/** The elements under which a browser may read the body of a script or a style as markup. The printer reads this list too. */
export const __mxExposingNames = `svg math select noscript noembed noframes iframe xmp textarea title`;

/** @param {string} tag */
export function __mxExposes(tag) {
  return __mxExposingNames.split(" ").includes(tag.toLowerCase());
}

/**
 * The body of a script or a style, with nothing in it that could open a tag.
 * @param {string} tag
 * @param {string} code
 */
export function __mxTagless(tag, code) {
  return code.replace(/\x3C(?=[a-z/!?])/gi, tag === "style" ? "\\3C " : "\\x3C");
}

/**
 * Rendered HTML, with nothing that could open a tag in its scripts, styles, comments and values.
 * @param {string} html
 */
export function __mxGuardHtml(html) {
  const inside = (/** @type {string} */ markup) => markup[0] + markup.slice(1).replaceAll("\x3C", "&lt;");
  return html.replace(
    /(\x3C(script|style)(?=[\s>])(?:\x22[^\x22]*\x22|[^\x22>])*>)(.*?)(?=\x3C\/\2>)|\x3C!--.*?-->|\x3C[a-z](?:\x22[^\x22]*\x22|[^\x22>])*>/gs,
    (markup, start, tag, code) => (start ? inside(start) + __mxTagless(tag, code) : inside(markup)),
  );
}

/** @param {string} text */
export function __mxComment(text) {
  return "\x3C!--" + text.replaceAll(">", "&gt;") + "-->";
}

/**
 * The value of content on an element, where an attribute tag stands for its body.
 * @param {any} value
 */
export function __mxContent(value) {
  return typeof value?.content === "function" ? value.content : value;
}

/**
 * The properties of a spread that can only be harmless attributes, or handlers that are functions.
 * Names to which a framework gives another meaning are put in lower case, which is the same to HTML.
 * @param {Fields} source
 */
export function __mxSpread(source) {
  /** @type {Fields} */
  const attrs = {};
  for (const name of Object.keys(source || {})) {
    if (!/^(?:(?:xlink|xml|xmlns):[\w.-]*|[A-Za-z_][\w.-]*)$/.test(name)) continue;
    if (/^(?:srcdoc|(?:inner|outer|dangerouslySetInner)HTML|innerText|textContent|children|ref|key|__proto__)$/i.test(name)) continue;
    const value = name === "content" ? __mxContent(source[name]) : source[name];
    if (/^on/i.test(name) && typeof value !== "function" && value != null) continue;
    attrs[/^(?:className|htmlFor|(?:default|suppress)[A-Z]\w*)$/.test(name) ? name.toLowerCase() : name] = value;
  }
  return attrs;
}

/**
 * The DOM event that a handler's name stands for.
 * @param {string} name
 */
export function __mxEvent(name) {
  return name[2] === "-" ? name.slice(3) : name.slice(2).toLowerCase();
}

/** @param {string} name */
export function __mxIsVoid(name) {
  return /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/i.test(name);
}

/**
 * What a dynamic call calls: something falsy, an element's name or a component.
 * @param {any} value
 */
export function __mxTarget(value) {
  const target = value && typeof value === "object" && !value.$$typeof ? value.content : value;
  if (!target || typeof target === "function" || typeof target.$$typeof === "symbol") return target;
  if (typeof target !== "string" || !/^[A-Za-z][A-Za-z0-9-]*$/.test(target) || /^(?:script|style)$/i.test(target)) {
    throw new Error("a dynamic tag cannot be " + JSON.stringify(String(target)));
  }
  return target;
}

/**
 * Marks a function as a body or a define, which is called and not mounted.
 * @template {Function} F
 * @param {F} render
 */
export function __mxBody(render) {
  return Object.assign(render, { __mxIsBody: true });
}

/**
 * The first of some attribute tags, which iterates over them all.
 * @param {Fields[]} tags
 */
export function __mxTag(tags) {
  return Object.defineProperty(tags[0], Symbol.iterator, { value: () => tags.values() });
}

/** @param {[string, Fields][]} named */
export function __mxTags(named) {
  /** @type {Map<string, Fields[]>} */
  const groups = new Map();
  for (const [name, tag] of named) {
    const group = groups.get(name) ?? [];
    group.push(tag);
    groups.set(name, group);
  }
  return Object.fromEntries(Array.from(groups, ([name, tags]) => [name, __mxTag(tags)]));
}

/**
 * Spreading fills the holes of an array, and throws for what is not iterable.
 * @param {Iterable<any> | undefined} list
 */
export function __mxList(list) {
  return list ? [...list] : [];
}

/** @param {Fields | undefined} object */
export function __mxEntries(object) {
  return Object.entries(object ?? {});
}

/** @param {{ from?: number, to?: number, until?: number, step?: number }} range */
export function __mxRange(range) {
  const from = range.from || 0;
  const step = range.step || 1;
  const inclusive = "to" in range;
  const steps = (Number(inclusive ? range.to : range.until) - from) / step;
  const numbers = [];
  for (let k = 0; inclusive ? k <= steps : k < steps; k++) numbers.push(from + k * step);
  return numbers;
}

/**
 * The function that gives a row's identity.
 * @param {string | ((...row: any[]) => any)} by
 * @returns {(...row: any[]) => any}
 */
export function __mxKeyOf(by) {
  return typeof by === "function" ? by : (item) => item?.[by];
}
