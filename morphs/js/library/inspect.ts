// Values as Node's console.log shows them.
import { CURSOR, ERROR, hasBrand, MAP, SET } from "./brands";
import { CLASS } from "./call";
import { isNegativeZero } from "./convert";
import { advance, ENTRIES, entriesOf, KEYS, remaining } from "./iterate";
import { columns, fitsOnOneLine, LINE_WIDTH } from "./columns";
import { ACCESSOR, attributesAt, find, HIDDEN, valueAt } from "./object";
import { addNamedKeys, getProperty } from "./property";
import { quote } from "./quote";
import { newTable } from "./table";
import { indexOf, joinTexts, repeat, slice, unitAt } from "./text";

export const USUAL_DEPTH = 2;
const MOST_ITEMS = 100;
const MOST_CHARACTERS = 10000;
/** An object may go on one line only if it has fewer levels than this inside it. */
const MOST_LEVELS_ON_A_LINE = 3;

/** The state of showing one value. */
interface View {
  maxDepth: int;
  showsLength: boolean;
  /** The objects that are being shown, and those that have been found inside themselves. */
  path: Value[];
  circular: Value[];
  /** The depth of the object that was begun last. */
  deepest: int;
}

export function inspect(value: Value, maxDepth: int, showsLength: boolean): string {
  __outOfLine();
  return show(value, 0, { maxDepth, showsLength, path: [], circular: [], deepest: 0 });
}

export function showPrimitive(value: Value): string {
  return typeof value === "number" && isNegativeZero(value) ? "-0" : `${value}`;
}

/** Whether the program has given an object a toString. */
export function hasOwnToString(object: Value): boolean {
  for (let holder: Cell | undefined = object; holder !== undefined; holder = holder.$shape.$prototype) {
    if (find(holder.$shape, "toString") >= 0) return __same(holder, object) || !holder.$shape.$sealed;
  }
  return false;
}

function has(text: string, part: string): boolean {
  return indexOf(text, part, 0) >= 0;
}

function quoted(text: string): string {
  __outOfLine();
  if (!has(text, "'")) return quote(text, "'", false);
  return quote(text, !has(text, '"') ? '"' : has(text, "`") || has(text, "${") ? "'" : "`", false);
}

function more(count: int, noun: string): string {
  return `... ${count} more ${noun}${count > 1 ? "s" : ""}`;
}

function newLine(depth: int): string {
  return "\n" + repeat("  ", depth);
}

/** A long string is broken after each of its lines. */
function showText(whole: string, depth: int): string {
  const text = slice(whole, 0, whole.length > MOST_CHARACTERS ? MOST_CHARACTERS : whole.length);
  const breaks = text.length > 16 && text.length > LINE_WIDTH - depth - depth - 4;
  let result = "";
  let from = 0;
  do {
    const to = (breaks && indexOf(text, "\n", from) + 1) || text.length;
    result += (from > 0 ? " +" + newLine(depth + 1) : "") + quoted(slice(text, from, __int(to)));
    from = __int(to);
  } while (from < text.length);
  return text.length < whole.length ? result + more(whole.length - text.length, "character") : result;
}

function positionIn(list: Value[], object: Value): int {
  for (let i = 0; i < list.length; i++) if (__same(__item(list, i), object)) return i;
  return -1;
}

function show(value: Value, depth: int, view: View): string {
  __outOfLine();
  if (typeof value === "string") return showText(value, depth);
  if (!__is(value, "reference")) return showPrimitive(value);
  if (positionIn(view.path, value) < 0) return showObject(value, depth, view);
  if (positionIn(view.circular, value) < 0) __append(view.circular, value);
  return `[Circular *${positionIn(view.circular, value) + 1}]`;
}

function showFunction(fn: Function): string {
  const own = fn.name;
  const name = typeof own === "string" ? own : "";
  if (fn.$code.$role !== CLASS) return name === "" ? "[Function (anonymous)]" : `[Function: ${name}]`;
  const base: Value = fn.$shape.$prototype;
  return `[class ${name || "(anonymous)"}${typeof base === "function" && base.name ? ` extends ${base.name}` : ""}]`;
}

/** Returns the stack, headed by the error's class where that says more than its name. */
function showError(error: Value, depth: int): string {
  let stack = `${error.stack || error}`;
  const className: string = error.$shape.$name;
  const firstWord = slice(stack, 0, skipWord(stack));
  if (className.endsWith("Error") && firstWord.endsWith("Error") && !has(stack, className)) {
    stack = (has(className, firstWord) ? className : `${className} [${firstWord}]`) + slice(stack, firstWord.length, stack.length);
  }
  return (has(stack, "\n    at") ? stack : `[${stack}]`).replaceAll("\n", newLine(depth));
}

function skipWord(text: string): int {
  let i = 0;
  for (; i < text.length; i++) {
    const c = unitAt(text, i);
    if (c !== 0x5f && ((c | 0x20) < 0x61 || (c | 0x20) > 0x7a) && (i === 0 || c < 0x30 || c > 0x39)) break;
  }
  return i;
}

function isTable(object: Value): boolean {
  return __uses(newTable) && (hasBrand(object, MAP) || hasBrand(object, SET));
}

function isTableCursor(object: Value): boolean {
  return __uses(newTable) && hasBrand(object, CURSOR) && object.$shape.$name !== "Array Iterator";
}

/** Returns the name of the object's class, with that of the built-in one where they differ. size goes between them. */
function classOf(object: Value, size: string): string {
  const name: string = object.$shape.$name;
  if (hasBrand(object, CURSOR)) return `Object [${name}]`;
  const builtIn = !isTable(object) ? name : hasBrand(object, MAP) ? "Map" : "Set";
  return builtIn === name ? name + size : `${name}${size} [${builtIn}]`;
}

function opening(object: Value, count: int): string {
  if (__is(object, "array")) return "[";
  if (__is(object, "typed")) return classOf(object, `(${count})`) + " [";
  if (isTableCursor(object)) return `[${object.$yields === ENTRIES ? slice(object.$shape.$name, 0, 3) + " Entries" : object.$shape.$name}] {`;
  const name = classOf(object, isTable(object) ? `(${count})` : "");
  return name === "Object" || typeof object === "function" || hasBrand(object, ERROR) ? "{" : name + " {";
}

function keysToShow(object: Value, heading: string): string[] {
  const keys: string[] = [];
  addNamedKeys(keys, object.$shape);
  if (!hasBrand(object, ERROR)) return keys;
  const shown: string[] = [];
  for (const key of keys) {
    const repeats = (key === "name" || key === "message" || key === "stack") && has(heading, `${getProperty(object, key)}`);
    if (!repeats) __append(shown, key);
  }
  if (find(object.$shape, "cause") >= 0 && !shown.includes("cause")) __append(shown, "cause");
  return shown;
}

function showProperty(object: Cell, key: string, depth: int, view: View): string {
  const at = find(object.$shape, key);
  const attributes = at < 0 ? 0 : attributesAt(object.$shape, at);
  const value = at < 0 ? undefined : valueAt(object, at);
  let name = key !== "" && skipWord(key) === key.length ? key : quoted(key);
  if (key === "__proto__") name = "['__proto__']";
  if ((attributes & HIDDEN) !== 0) name = `[${key}]`;
  if ((attributes & ACCESSOR) === 0) return `${name}: ${show(value, depth, view)}`;
  return `${name}: [${value.$setter === undefined ? "Getter" : value.$getter === undefined ? "Setter" : "Getter/Setter"}]`;
}

function addItems(parts: string[], object: Value, count: int, depth: int, view: View): void {
  if (isTable(object)) {
    const isMap = hasBrand(object, MAP);
    for (const cursor = entriesOf(object, isMap ? ENTRIES : KEYS); parts.length < MOST_ITEMS && advance(cursor); ) {
      const item: Value = cursor.$current;
      __append(parts, isMap ? `${show(__asArray(item)[0], depth, view)} => ${show(__asArray(item)[1], depth, view)}` : show(item, depth, view));
    }
  } else if (count > 0) {
    const items = __asSequence(isTableCursor(object) ? remaining(object) : object);
    for (let i = 0; i < count && i < MOST_ITEMS; i++) __append(parts, show(items[i], depth, view));
  }
  if (count > MOST_ITEMS) __append(parts, more(count - MOST_ITEMS, "item"));
  if (view.showsLength && __is(object, "array")) __append(parts, `[length]: ${count}`);
}

function showObject(object: Value, depth: int, view: View): string {
  const isList = __is(object, "sequence");
  const count: int = isList ? object.$length : isTable(object) ? object.$size : isTableCursor(object) ? remaining(object).length : 0;
  let heading = typeof object === "function" ? showFunction(object) : hasBrand(object, ERROR) ? showError(object, depth) : "";
  const keys = keysToShow(object, heading);
  const open = opening(object, count);
  const close = isList ? "]" : "}";
  const isEmpty = count === 0 && keys.length === 0 && !isTableCursor(object) && !(isList && view.showsLength);
  if (isEmpty) return heading || open + close;
  if (depth > view.maxDepth) return `[${classOf(object, "")}]`;

  __append(view.path, object);
  view.deepest = depth;
  const parts: string[] = [];
  addItems(parts, object, count, depth + 1, view);
  for (const key of keys) __append(parts, showProperty(object, __asText(key), depth + 1, view));
  view.path.pop();

  const reference = positionIn(view.circular, object) + 1;
  if (reference > 0) heading = heading === "" ? `<ref *${reference}>` : `<ref *${reference}> ${heading}`;
  const start = heading === "" ? open : `${heading} ${open}`;
  const rows = isList ? columns(parts, parts.length > MOST_ITEMS, holdsOnlyNumbers(__asSequence(object), parts.length), depth + depth) : parts;
  const isFlat = rows.length === parts.length && view.deepest - depth < MOST_LEVELS_ON_A_LINE;
  if (isFlat && !has(heading, "\n") && fitsOnOneLine(rows, depth + depth + open.length + heading.length)) {
    return `${start} ${joinTexts(rows, ", ")} ${close}`;
  }
  return start + newLine(depth + 1) + joinTexts(rows, "," + newLine(depth + 1)) + newLine(depth) + close;
}

function holdsOnlyNumbers(items: Sequence, count: int): boolean {
  for (let i = 0; i < count; i++) if (i >= items.length || typeof __item(items, i) !== "number") return false;
  return true;
}
