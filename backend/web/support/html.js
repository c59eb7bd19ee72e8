// Support functions for the html host, where a component and a body both return a string.

import { __mxClass, __mxExposes, __mxGuardHtml, __mxIsVoid, __mxSpread, __mxStyle, __mxTarget } from "./shared.js";

/** @typedef {import("./shared.js").Fields} Fields */

/**
 * Escapes &, < and one more character: the end of a tag or that of a value.
 * A loop is faster than a regular expression on short text, and slower on long text that needs nothing.
 * @param {string} text
 * @param {number} code
 * @param {string} reference
 */
export function __mxEscape(text, code, reference) {
  if (text.length > 20 && !/[&<>"]/.test(text)) return text;
  let escaped = "";
  let from = 0;
  for (let i = 0; i < text.length; i++) {
    const c = text.charCodeAt(i);
    if (c === 38 || c === 60 || c === code) {
      escaped += text.slice(from, i) + (c === 38 ? "&amp;" : c === 60 ? "&lt;" : reference);
      from = i + 1;
    }
  }
  return from === 0 ? text : escaped + text.slice(from);
}

/** @param {unknown} value */
export function __mxHtml(value) {
  if (!value) return value === 0 ? "0" : "";
  if (typeof value === "number") return "" + value;
  return __mxEscape(typeof value === "string" ? value : String(value), 62, "&gt;");
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function __mxAttr(name, value) {
  if (value == null || value === false) return "";
  if (value === true) return " " + name;
  return " " + name + '="' + __mxEscape(typeof value === "string" ? value : String(value), 34, "&quot;") + '"';
}

/**
 * @param {string} tag
 * @param {Fields} attrs
 */
export function __mxAttrs(tag, attrs) {
  let html = "";
  for (const [name, value] of Object.entries(attrs)) {
    if (typeof value === "function" && (name === "content" || /^on/i.test(name))) continue;
    if (name === "value" && tag === "textarea") continue;
    if (name === "value" && tag === "select" && value != null) throw new Error("the html host cannot express a value on a select");
    html += __mxAttr(name, name === "class" ? __mxClass(value) : name === "style" ? __mxStyle(value) : value);
  }
  return html;
}

/**
 * An element whose body, if any, is among its attributes.
 * @param {string} tag
 * @param {Fields} attrs
 */
export function __mxElement(tag, attrs) {
  const start = "<" + tag + __mxAttrs(tag, attrs) + ">";
  if (__mxIsVoid(tag)) return start;
  const body = typeof attrs.content === "function" ? attrs.content({}) : tag === "textarea" ? __mxHtml(attrs.value) : "";
  return start + (body && __mxExposes(tag) ? __mxGuardHtml(body) : body) + "</" + tag + ">";
}

/**
 * @param {unknown} value
 * @param {any[]} args
 * @returns {string}
 */
export function __mxCall(value, ...args) {
  const target = __mxTarget(value);
  if (!target) return typeof args[0]?.content === "function" ? args[0].content({}) : "";
  return typeof target === "string" ? __mxElement(target, __mxSpread(args[0])) : target(...args);
}
