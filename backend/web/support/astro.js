// Support functions for the astro host.
//
// Astro leaves a string unescaped if it is an http URL with "&" in it, and drops
// an empty one from a boolean attribute. It does neither to a String object.

import { __mxClass, __mxStyle, __mxValue } from "./shared.js";

/** @typedef {import("./shared.js").Fields} Fields */

/** @param {unknown} value */
export function __mxAttr(value) {
  const text = __mxValue(value);
  return text === undefined ? text : new String(text);
}

/** @param {unknown} value */
export function __mxClassAttr(value) {
  return __mxAttr(__mxClass(value));
}

/**
 * A style must stay a plain string, so one that could pass for a URL gets an empty declaration in front.
 * @param {unknown} value
 */
export function __mxStyleAttr(value) {
  const css = __mxStyle(value);
  return css && /^[\0- ]*[htps\t\n\r]+:/i.test(css) ? ";" + css : css;
}

/**
 * @param {string} tag
 * @param {Fields} attrs
 */
export function __mxAttrs(tag, attrs) {
  /** @type {Fields} */
  const props = {};
  for (const [name, value] of Object.entries(attrs)) {
    if (value == null || (typeof value === "function" && /^on/i.test(name)) || (name === "content" && value === true)) continue;
    if (name === "value" && (tag === "select" || tag === "textarea")) {
      throw new Error("the astro host cannot express a spread value on a " + tag);
    }
    props[name] = name === "class" ? __mxClassAttr(value) : name === "style" ? __mxStyleAttr(value) : __mxAttr(value);
  }
  return props;
}

/**
 * A template's input: its props, and true for each slot that it was passed.
 * @param {{ props: Fields, slots: Fields }} astro
 */
export function __mxInput(astro) {
  const slots = Object.keys(astro.slots).map((name) => [name === "default" ? "content" : name, true]);
  return { ...Object.fromEntries(slots), ...astro.props };
}
