import { clamp, relative, toInteger } from "../convert";
import { describeValue, requireFunction, throwNotIterable, throwRangeError, throwTypeError } from "../errors";
import { isIterable } from "../iterate";
import { replaceRange, reserve, throwFrozen } from "../list";
import { reverse, sort } from "../sort";
import { compareTexts } from "../text";
import { SequenceClass } from "./sequence";

/** growth is how many items a change would add, and first the first that it would touch. */
function checkChange(array: Value[], growth: int, first: int): void {
  __specialize();
  if (!__isPlain(array) && array.$shape.$sealed) throwFrozen(array, growth, first);
}

/** Puts items in place of those from..to. */
function replace(array: Value[], from: int, to: int, items: Value[]): void {
  __specialize();
  checkChange(array, items.length - (to - from), from);
  replaceRange(__borrow(array), from, to, items.length);
  for (let i = 0; i < items.length; i++) __setItem(array, from + i, __item(items, i));
}

function copy(array: Value[], from: int, to: int): Value[] {
  __fresh();
  const result: Value[] = [];
  if (to > from) reserve(__borrow(result), to - from);
  for (let i = from; i < to && i < array.length; i++) __append(result, __item(array, i));
  return result;
}

function flattenInto(result: Value[], items: Value[], depth: int): void {
  for (const item of items) {
    if (depth > 0 && __is(item, "array")) flattenInto(result, item, depth - 1);
    else __append(result, item);
  }
}

export function checkOrder(order: Value): void {
  __specialize();
  if (order !== undefined && typeof order !== "function") throwTypeError("The comparison function must be either a function or undefined");
}

function byText(a: Value, b: Value): int {
  __specialize();
  return compareTexts(`${a}`, `${b}`);
}

/** Puts the items of from in order in to. undefined comes last, and is never compared. */
function sortInto(to: Value[], from: Value[], order: Value): Value[] {
  __specialize();
  checkOrder(order);
  const length = from.length;
  const items: Value[] = [];
  for (const item of from) if (item !== undefined) __append(items, item);
  sort(items, order ?? byText);
  if (length > 0) checkChange(to, 0, 0);
  for (let i = 0; i < length; i++) {
    if (i < items.length && i < to.length) __setItem(to, i, __item(items, i));
    else to[i] = items[i];
  }
  return to;
}

export class ArrayClass extends SequenceClass {
  static $new$1(first: Value): Value[] {
    __fresh();
    const items: Value[] = [];
    if (typeof first === "number") items.length = first;
    else __append(items, first);
    return items;
  }
  static $new(...items: Value[]): Value[] {
    __fresh();
    return items;
  }
  static isArray(value: Value): boolean {
    return __is(value, "array");
  }
  static of(...items: Value[]): Value[] {
    __fresh();
    return items;
  }
  static from(source: Value, convert: Value, self: Value): Value[] {
    __fresh();
    if (convert !== undefined) requireFunction(convert);
    if (source == null) throwNotIterable(source, source === null ? "" : describeValue(source));
    const result: Value[] = [];
    if (__is(source, "sequence") || (!__isRecord(source) && isIterable(__borrow(source)))) {
      for (const item of source) __append(result, convert === undefined ? item : __call(convert, self, item, result.length));
      return result;
    }
    const length = toInteger(source.length);
    if (length > 0) reserve(__borrow(result), length);
    for (let i = 0; i < length; i++) {
      const item = __isRecord(source) ? undefined : source[i];
      __append(result, convert === undefined ? item : __call(convert, self, item, i));
    }
    return result;
  }

  push$1(this: Value[], item: Value): int {
    checkChange(this, 1, this.length);
    __append(this, item);
    return this.length;
  }
  push(this: Value[], ...items: Value[]): int {
    checkChange(this, items.length, this.length);
    for (const item of items) __append(this, item);
    return this.length;
  }
  pop(this: Value[]): Value {
    const last = this.length - 1;
    checkChange(this, last < 0 ? 0 : -1, last < 0 ? 0 : last);
    if (last < 0) return undefined;
    const item = __item(this, last);
    __setWord(__borrow(this).$data, last, undefined);
    __borrow(this).$length = last;
    return item;
  }
  shift(this: Value[]): Value {
    checkChange(this, this.length > 0 ? -1 : 0, 0);
    if (this.length === 0) return undefined;
    const item = __item(this, 0);
    replaceRange(__borrow(this), 0, 1, 0);
    return item;
  }
  unshift(this: Value[], ...items: Value[]): int {
    replace(this, 0, 0, items);
    return this.length;
  }
  slice(this: Value[], start: Value, end: Value): Value[] {
    __fresh();
    const length = this.length;
    return copy(this, relative(start, length, 0), relative(end, length, length));
  }
  splice$0(this: Value[]): Value[] {
    return [];
  }
  splice$1(this: Value[], start: Value): Value[] {
    return this.splice(start, Infinity);
  }
  splice(this: Value[], start: Value, count: Value, ...items: Value[]): Value[] {
    __fresh();
    const wanted = relative(start, this.length, 0);
    const most = toInteger(count);
    const from = clamp(wanted, this.length); // converting an argument may have shortened the array
    const to = from + clamp(most, this.length - from);
    const removed = copy(this, from, to);
    replace(this, from, to, items);
    return removed;
  }
  toSpliced(this: Value[], ...args: Value[]): Value[] {
    const result = copy(this, 0, this.length);
    (result.splice as Function)(...args.slice());
    return result;
  }
  concat(this: Value[], ...parts: Value[]): Value[] {
    __fresh();
    const result = copy(this, 0, this.length);
    for (const part of parts) {
      if (__is(part, "array")) for (const item of part) __append(result, item);
      else __append(result, part);
    }
    return result;
  }
  reverse(this: Value[]): Value[] {
    if (this.length > 1) checkChange(this, 0, 0);
    reverse(__borrow(this), 0, this.length);
    return this;
  }
  toReversed(this: Value[]): Value[] {
    return copy(this, 0, this.length).reverse();
  }
  sort(this: Value[], order: Value): Value[] {
    return sortInto(this, this, order);
  }
  toSorted(this: Value[], order: Value): Value[] {
    return sortInto(copy(this, 0, this.length), this, order);
  }
  with(this: Value[], position: Value, item: Value): Value[] {
    const n = toInteger(position);
    const at = n < 0 ? n + this.length : n;
    if (at < 0 || at >= this.length) throwRangeError(`Invalid index : ${describeValue(position)}`);
    const result = copy(this, 0, this.length);
    __setItem(result, at, item);
    return result;
  }
  fill(this: Value[], item: Value, start: Value, end: Value): Value[] {
    const from = relative(start, this.length, 0);
    const to = relative(end, this.length, this.length);
    if (from < to) checkChange(this, 0, from);
    for (let i = from; i < to; i++) __setItem(this, i, item);
    return this;
  }
  map(this: Value[], convert: Value, self: Value): Value[] {
    __fresh();
    requireFunction(convert);
    const length = this.length;
    const result: Value[] = [];
    reserve(__borrow(result), length);
    for (let i = 0; i < length; i++) __append(result, i < this.length ? __call(convert, self, __item(this, i), i, this) : undefined);
    return result;
  }
  filter(this: Value[], test: Value, self: Value): Value[] {
    __fresh();
    requireFunction(test);
    const result: Value[] = [];
    for (let i = 0, length = this.length; i < length && i < this.length; i++) {
      const item = __item(this, i);
      if (__call(test, self, item, i, this)) __append(result, item);
    }
    return result;
  }
  flat(this: Value[], depth: Value): Value[] {
    const result: Value[] = [];
    flattenInto(result, this, depth === undefined ? 1 : toInteger(depth));
    return result;
  }
  flatMap(this: Value[], convert: Value, self: Value): Value[] {
    __fresh();
    if (typeof convert !== "function") throwTypeError("flatMap mapper function is not callable");
    const result: Value[] = [];
    for (let i = 0, length = this.length; i < length && i < this.length; i++) {
      const part = __call(convert, self, __item(this, i), i, this);
      if (__is(part, "array")) for (const item of part) __append(result, item);
      else __append(result, part);
    }
    return result;
  }
}
