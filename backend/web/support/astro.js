// Support functions for the astro host.
//
// Astro leaves a string unescaped if it is an http URL with "&" in it, and drops
// an empty one from a boolean attribute. It does neither to a String object.

import { __mxClass, __mxGuardHtml, __mxIsVoid, __mxStyle, __mxTarget, __mxValue } from "./shared.js";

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

/**
 * Whether the last of some spreads to have a content hands on the template's default slot.
 * @param {{ slots: { has(name: string): boolean } }} astro
 * @param {unknown[]} spreads
 */
export function __mxPassesContent(astro, ...spreads) {
  if (spreads.includes(true)) throw new Error("the astro host cannot express a spread of a slot other than ...input.NAME alone");
  if (Object.assign({}, ...spreads).content !== true) return false;
  if (!astro.slots.has("default")) throw new Error("the astro host cannot express a body that is passed as the prop content");
  return true;
}

/**
 * The HTML of a dynamic call whose slot was not passed. A string names an element.
 * @param {{ slots: { has(name: string): boolean } }} astro
 * @param {string} slot
 * @param {unknown} value
 */
export function __mxNoSlot(astro, slot, value) {
  if (!value || astro.slots.has(slot)) return "";
  if (typeof value !== "string") throw new Error("the astro host cannot express a body or a component that is passed as the prop " + slot);
  return "\x3C" + __mxTarget(value) + (__mxIsVoid(value) ? ">" : ">\x3C/" + value + ">");
}

/** A component that guards its children. The mark is that of Astro's .html components, which get their slots as strings. */
export const __mxGuard = Object.assign((/** @type {Fields} */ call) => __mxGuardHtml(String(call.slots.default ?? "")), { "astro:html": true });
