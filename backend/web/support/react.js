// Support functions for the react host. The printer reads the lists of names here too.

import * as __mxReact from "react";
import { Component as __mxComponent } from "react";
import { createElement as __mxCreateElement } from "react";
import { __mxBody, __mxClass, __mxEvent, __mxExposes, __mxFlag, __mxIsVoid, __mxSpread } from "./shared.js";
import { __mxStyle, __mxTagless, __mxTarget, __mxText, __mxValue } from "./shared.js";

/** @typedef {import("./shared.js").Fields} Fields */
/** @typedef {import("react").ReactNode} Node */

/** Props that React takes as booleans. */
export const __mxFlagNames = `allowFullScreen async autoFocus autoPlay checked controls credentialless default defer disabled
  disablePictureInPicture disableRemotePlayback formNoValidate hidden inert itemScope loop multiple muted noModule noValidate open
  playsInline readOnly required reversed scoped seamless selected`;

/** Other props that are the attribute's name in camel case, without any "-" or ":". */
export const __mxPropNames = `acceptCharset accessKey autoCapitalize autoComplete autoCorrect cellPadding cellSpacing charSet colSpan
  contentEditable controlsList crossOrigin dateTime encType enterKeyHint fetchPriority formAction formEncType formMethod formTarget
  frameBorder hrefLang httpEquiv imageSizes imageSrcSet inputMode itemID itemProp itemRef itemType maxLength minLength popoverTarget
  popoverTargetAction referrerPolicy rowSpan spellCheck srcDoc srcLang srcSet tabIndex useMap
  clipPath clipRule dominantBaseline fillOpacity fillRule floodColor floodOpacity fontFamily fontSize fontStyle fontWeight letterSpacing
  markerEnd markerMid markerStart paintOrder pointerEvents shapeRendering stopColor stopOpacity strokeDasharray strokeDashoffset
  strokeLinecap strokeLinejoin strokeMiterlimit strokeOpacity strokeWidth textAnchor textDecoration transformOrigin vectorEffect
  xlinkActuate xlinkArcrole xlinkHref xlinkRole xlinkShow xlinkTitle xlinkType xmlBase xmlLang xmlSpace xmlnsXlink`;

/** React's events: a handler's name without "on", and in lower case the DOM's name. */
export const __mxEventNames = `Abort AnimationEnd AnimationIteration AnimationStart AuxClick BeforeInput BeforeToggle Blur CanPlay
  CanPlayThrough Cancel Change Click Close CompositionEnd CompositionStart CompositionUpdate ContextMenu Copy Cut Drag DragEnd DragEnter
  DragLeave DragOver DragStart Drop DurationChange Emptied Encrypted Ended Error Focus FullscreenChange FullscreenError GotPointerCapture
  Input Invalid KeyDown KeyPress KeyUp Load LoadStart LoadedData LoadedMetadata LostPointerCapture MouseDown MouseEnter MouseLeave
  MouseMove MouseOut MouseOver MouseUp Paste Pause Play Playing PointerCancel PointerDown PointerEnter PointerLeave PointerMove PointerOut
  PointerOver PointerUp Progress RateChange Reset Resize Scroll ScrollEnd Seeked Seeking Select Stalled Submit Suspend TimeUpdate Toggle
  TouchCancel TouchEnd TouchMove TouchStart TransitionCancel TransitionEnd TransitionRun TransitionStart VolumeChange Waiting Wheel`;

/** @param {string} names */
export function __mxByLowerCase(names) {
  return new Map(names.split(/\s+/).map((name) => [name.toLowerCase(), name]));
}

export const __mxFlags = __mxByLowerCase(__mxFlagNames);

export const __mxProps = __mxByLowerCase(__mxPropNames).set("for", "htmlFor");

export const __mxEvents = __mxByLowerCase(__mxEventNames).set("dblclick", "DoubleClick").set("focusin", "Focus").set("focusout", "Blur");

/**
 * A style as an object of strings, so that React adds no units.
 * @param {unknown} value
 */
export function __mxStyleProp(value) {
  const entries = [];
  for (const declaration of __mxStyle(value)?.match(/(?:"[^"]*"|'[^']*'|\([^()]*\)|[^;])+/g) ?? []) {
    const colon = declaration.indexOf(":");
    if (colon < 0) continue;
    const name = declaration.slice(0, colon).trim();
    const key = name.startsWith("--") ? name : name.replace(/^-ms-/, "ms-").replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());
    entries.push([key, declaration.slice(colon + 1)]);
  }
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/**
 * The text of a body, for the elements that take only a string.
 * @param {any} node
 * @returns {string}
 */
export function __mxTextOf(node) {
  if (Array.isArray(node)) return node.map(__mxTextOf).join("");
  return node?.props ? __mxTextOf(node.props.body?.({}) ?? node.props.children) : __mxText(node);
}

/**
 * @param {string} tag
 * @param {Fields} attrs
 * @param {boolean} [hasBody]
 */
export function __mxAttrs(tag, attrs, hasBody) {
  /** @type {Fields} */
  const props = {};
  const controlled = attrs.onInput || attrs.onChange;
  for (const [name, value] of Object.entries(attrs)) {
    const key = name.replace(/[-:]/g, "").toLowerCase();
    if (name === "content" && typeof value === "function") {
      if (hasBody || __mxIsVoid(tag)) continue;
      if (tag === "textarea" || tag === "title") props[tag === "title" ? "children" : "defaultValue"] = __mxTextOf(value({}));
      else props.children = __mxExposes(tag) ? __mxCreateElement(__mxGuard, null, value({})) : value({});
    } else if (/^on/i.test(name)) {
      const event = __mxEvents.get(__mxEvent(name));
      if (typeof value === "function") props[event ? "on" + event : name] = value;
    } else if (name === "class") props.className = __mxClass(value);
    else if (name === "style") props.style = __mxStyleProp(value);
    else if (tag.includes("-")) props[name] = __mxValue(value);
    else if (name === "value" && tag === "select") props.value = value ?? undefined;
    else if (name === "value" && tag === "textarea") props.defaultValue = __mxText(value);
    else if (name === "value" && tag === "input" && !controlled) props.defaultValue = __mxValue(value);
    else if (name === "checked" && tag === "input" && !controlled) props.defaultChecked = __mxFlag(value);
    else if (__mxFlags.has(name)) props[__mxFlags.get(name) ?? name] = __mxFlag(value);
    else props[__mxProps.get(key) ?? name] = __mxValue(value);
  }
  return props;
}

/**
 * A template's input. A caller passes all of it as __mxWhole where React would take "key" or "children" for its own.
 * @param {Fields} props
 * @returns {Fields}
 */
export function __mxInput(props) {
  if (props.__mxWhole) return props.__mxWhole;
  const { children } = props;
  if (children === undefined || props.content?.__mxIsBody) return props;
  return { ...props, content: __mxBody((/** @type {any[]} */ ...args) => (typeof children === "function" ? children(...args) : children)) };
}

/**
 * Runs a body when React renders it, and not before.
 * @param {{ body: (input: Fields) => Node }} props
 */
export function __mxRender(props) {
  return props.body({});
}

/**
 * @param {unknown} value
 * @param {any[]} args
 * @returns {Node}
 */
export function __mxCall(value, ...args) {
  const target = __mxTarget(value);
  if (target?.__mxIsBody) return target(...args);
  if (typeof target === "string" && target) return __mxCreateElement(target, __mxAttrs(target, __mxSpread(args[0])));
  const props = { ...args[0] };
  const body = typeof props.content === "function" ? props.content : undefined;
  if (!target) return body?.({});
  if ("key" in props || "children" in props) props.__mxWhole = args[0];
  if (body) props.children = body.length > 0 ? body : __mxCreateElement(__mxRender, { body });
  return __mxCreateElement(target, props);
}

/**
 * Shows its fallback after a throw, and tries its children again when they change.
 * @extends {__mxComponent<{ fallback: (error: unknown) => Node, children?: Node }, { caught?: [unknown] }>}
 */
export class __mxBoundary extends __mxComponent {
  /** @type {{ caught?: [unknown] }} */
  state = {};
  /** @param {unknown} error */
  static getDerivedStateFromError(error) {
    return { caught: [error] };
  }
  /** @type {(props: unknown, state: { caught?: [unknown] }) => void} */
  componentDidUpdate(props, state) {
    if (state.caught && this.state.caught && props !== this.props) this.setState({ caught: undefined });
  }
  render() {
    return this.state.caught ? this.props.fallback(this.state.caught[0]) : this.props.children;
  }
}

/**
 * The context that is true under a guard. All templates share it.
 * @returns {import("react").Context<boolean>}
 */
export function __mxGuardContext() {
  return (/** @type {any} */ (globalThis)[Symbol.for("morphc.guard")] ??= __mxReact.createContext(false));
}

/** @param {{ children?: Node }} props */
export function __mxGuard(props) {
  return __mxCreateElement(__mxGuardContext(), { value: true }, props.children);
}

/**
 * Shows a script or a style, without tags in it if it is under a guard.
 * @param {{ children: import("react").ReactElement<Fields, string> }} props
 */
export function __mxCode({ children }) {
  const code = children.props.dangerouslySetInnerHTML.__html;
  const __html = __mxTagless(children.type, code);
  return __html !== code && __mxReact.use(__mxGuardContext()) ? __mxReact.cloneElement(children, { dangerouslySetInnerHTML: { __html } }) : children;
}
