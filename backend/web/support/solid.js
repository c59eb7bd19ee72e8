// Support functions for the solid host.

import { createComponent as __mxCreateComponent } from "solid-js";
import { createContext as __mxCreateContext } from "solid-js";
import { createMemo as __mxCreateMemo } from "solid-js";
import { useContext as __mxUseContext } from "solid-js";
import { merge as __mxMerge } from "solid-js";
import { Dynamic as __mxDynamic } from "@solidjs/web";
import { __mxBody, __mxClass, __mxEvent, __mxExposes, __mxFlag, __mxIsVoid, __mxSpread } from "./shared.js";
import { __mxStyle, __mxTagless, __mxTarget, __mxText, __mxValue } from "./shared.js";

/** @typedef {import("./shared.js").Fields} Fields */

/**
 * @param {string} tag
 * @param {Fields} attrs
 * @param {boolean} [hasBody]
 */
export function __mxAttrs(tag, attrs, hasBody) {
  /** @type {Fields} */
  const props = {};
  for (const [name, value] of Object.entries(attrs)) {
    if (value == null) continue;
    if (typeof value === "function" && name === "content") {
      const body = { get children() { return value({}); } };
      const get = () => (__mxExposes(tag) ? __mxCreateComponent(__mxGuard, body) : body.children);
      if (!hasBody && !__mxIsVoid(tag)) Object.defineProperty(props, "children", { get, enumerable: true });
    } else if (typeof value === "function" && /^on/i.test(name)) {
      props["on" + __mxEvent(name).replace(/^./, (letter) => letter.toUpperCase())] = value;
    } else if (name === "class") props.class = __mxClass(value);
    else if (name === "style") props.style = __mxStyle(value);
    else if (name === "value" && tag === "select") props.value = value;
    else if (name === "value" && tag === "textarea") props.value = __mxText(value);
    else props[name] = /^(?:checked|selected|muted)$/.test(name) ? __mxFlag(value) : __mxValue(value);
  }
  return props;
}

/**
 * A template's input. A caller passes all of it as __mxWhole where Solid would take "ref" or "children" for its own.
 * Reading props.children makes them, so only a call of the body does that.
 * @param {Fields} props
 * @returns {Fields}
 */
export function __mxInput(props) {
  if ("__mxWhole" in props) return __mxMerge(() => props.__mxWhole);
  if (!("children" in props)) return props;
  const content = __mxBody((/** @type {any[]} */ ...args) => {
    const children = props.children;
    return typeof children === "function" && (children.__mxIsBody || children.length > 0) ? children(...args) : children;
  });
  return __mxMerge(props, {
    get content() {
      return content;
    },
  });
}

/**
 * @param {unknown} value
 * @param {any[]} args
 */
export function __mxCall(value, ...args) {
  const target = __mxTarget(value);
  if (target?.__mxIsBody) return target(...args);
  if (typeof target === "string" && target) {
    return __mxCreateComponent(__mxDynamic, Object.assign(__mxAttrs(target, __mxSpread(args[0])), { component: target }));
  }
  const input = args[0] ?? {};
  const body = typeof input.content === "function" ? input.content : undefined;
  if (!target) return body?.({});
  const props = "children" in input ? { ...input, __mxWhole: input } : { ...input };
  if (body) Object.defineProperty(props, "children", { get: () => (body.length > 0 ? body : body({})), enumerable: true });
  return __mxCreateComponent(target, props);
}

/**
 * The context that is true under a guard. All templates share it.
 * @returns {import("solid-js").Context<boolean>}
 */
export function __mxGuardContext() {
  return (/** @type {any} */ (globalThis)[Symbol.for("morphc.guard")] ??= __mxCreateContext(false));
}

/** @param {{ children: any }} props */
export function __mxGuard(props) {
  return __mxCreateComponent(__mxGuardContext(), { value: true, get children() { return props.children; } });
}

/**
 * The body of a script or a style, without tags in it if it is under a guard.
 * @param {string} tag
 * @param {string} code
 */
export function __mxCode(tag, code) {
  const tagless = __mxTagless(tag, code);
  return tagless !== code && __mxUseContext(__mxGuardContext()) ? tagless : code;
}

/**
 * Each item with its identity.
 * @param {any[]} items
 * @param {(item: any, index: number) => any} keyOf
 */
export function __mxKeyed(items, keyOf) {
  return items.map((item, index) => ({ item, key: keyOf(item, index) }));
}

/**
 * Renders the rows of such a list. They are new whenever the list is, so a memo hides all but a change of the item.
 * @param {(item: () => any, index: () => number) => any} render
 * @returns {(row: () => { item: any }, index: () => number) => any}
 */
export function __mxByItem(render) {
  return (row, index) => render(__mxCreateMemo(() => row().item), index);
}
