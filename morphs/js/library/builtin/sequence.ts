// What arrays and typed arrays do alike. Each method is compiled for the array and the callback that it is given.
import { relative, sameValueZero, toInteger } from "../convert";
import { requireFunction, throwTypeError } from "../errors";
import { ENTRIES, itemsOf, KEYS, VALUES } from "../iterate";
import { joinTexts } from "../text";

/** The arrays that are being joined. One that holds itself gives "" there. */
const joining: Value[] = [];

function join(items: Sequence, separator: string): string {
  __specialize();
  const parts: string[] = [];
  for (let i = 0, length = items.length; i < length; i++) {
    const item = items[i];
    __append(parts, item == null ? "" : __is(item, "reference") ? nestedText(items, item) : `${item}`);
  }
  return joinTexts(parts, separator);
}

function nestedText(outer: Value, item: Value): string {
  __outOfLine();
  if (__same(outer, item)) return "";
  for (const other of joining) if (__same(other, item)) return "";
  __append(joining, outer);
  try {
    return `${item}`;
  } finally {
    joining.pop();
  }
}

function throwEmpty(): never {
  __cold();
  throwTypeError("Reduce of empty array with no initial value");
}

export class SequenceClass {
  at(this: Sequence, position: Value): Value {
    const n = toInteger(position);
    const at = n < 0 ? n + this.length : n;
    return at >= 0 && at < this.length ? __item(this, at) : undefined;
  }
  indexOf(this: Sequence, wanted: Value, start: Value): int {
    for (let i = relative(start, this.length, 0); i < this.length; i++) if (__item(this, i) === wanted) return i;
    return -1;
  }
  lastIndexOf(this: Sequence, wanted: Value, ...start: Value[]): int {
    const n = start.length > 0 ? toInteger(__item(start, 0)) : -1;
    for (let i = n < 0 ? n + this.length : n < this.length ? n : this.length - 1; i >= 0; i--) if (__item(this, i) === wanted) return i;
    return -1;
  }
  includes(this: Sequence, wanted: Value, start: Value): boolean {
    for (let i = relative(start, this.length, 0); i < this.length; i++) if (sameValueZero(__item(this, i), wanted)) return true;
    return false;
  }
  join(this: Sequence, separator: Value): string {
    return join(this, separator === undefined ? "," : `${separator}`);
  }
  toString(this: Sequence): string {
    return join(this, ",");
  }
  forEach(this: Sequence, visit: Value, self: Value): void {
    requireFunction(visit);
    for (let i = 0, length = this.length; i < length && i < this.length; i++) __call(visit, self, __item(this, i), i, this);
  }
  some(this: Sequence, test: Value, self: Value): boolean {
    requireFunction(test);
    for (let i = 0, length = this.length; i < length && i < this.length; i++) if (__call(test, self, __item(this, i), i, this)) return true;
    return false;
  }
  every(this: Sequence, test: Value, self: Value): boolean {
    requireFunction(test);
    for (let i = 0, length = this.length; i < length && i < this.length; i++) if (!__call(test, self, __item(this, i), i, this)) return false;
    return true;
  }
  find(this: Sequence, test: Value, self: Value): Value {
    requireFunction(test);
    for (let i = 0, length = this.length; i < length; i++) {
      const item = i < this.length ? __item(this, i) : undefined;
      if (__call(test, self, item, i, this)) return item;
    }
    return undefined;
  }
  findIndex(this: Sequence, test: Value, self: Value): int {
    requireFunction(test);
    for (let i = 0, length = this.length; i < length; i++) {
      if (__call(test, self, i < this.length ? __item(this, i) : undefined, i, this)) return i;
    }
    return -1;
  }
  findLast(this: Sequence, test: Value, self: Value): Value {
    requireFunction(test);
    for (let i = this.length - 1; i >= 0; i--) {
      const item = this[i];
      if (__call(test, self, item, i, this)) return item;
    }
    return undefined;
  }
  findLastIndex(this: Sequence, test: Value, self: Value): int {
    requireFunction(test);
    for (let i = this.length - 1; i >= 0; i--) if (__call(test, self, this[i], i, this)) return i;
    return -1;
  }
  reduce$2(this: Sequence, combine: Value, first: Value): Value {
    requireFunction(combine);
    let result = first;
    for (let i = 0, length = this.length; i < length && i < this.length; i++) result = combine(result, __item(this, i), i, this);
    return result;
  }
  reduce(this: Sequence, combine: Value, ...first: Value[]): Value {
    requireFunction(combine);
    const length = this.length;
    let i = 0;
    let result = first.length > 0 ? __item(first, 0) : length > 0 ? __item(this, i++) : throwEmpty();
    for (; i < length && i < this.length; i++) result = combine(result, __item(this, i), i, this);
    return result;
  }
  reduceRight(this: Sequence, combine: Value, ...first: Value[]): Value {
    requireFunction(combine);
    let i = this.length - 1;
    let result = first.length > 0 ? __item(first, 0) : i >= 0 ? __item(this, i--) : throwEmpty();
    for (; i >= 0; i--) if (i < this.length) result = combine(result, __item(this, i), i, this);
    return result;
  }
  copyWithin(this: Sequence, target: Value, start: Value, end: Value): Sequence {
    const length = this.length;
    const to = relative(target, length, 0);
    const from = relative(start, length, 0);
    const wanted = relative(end, length, length) - from;
    const count = wanted < length - to ? wanted : length - to;
    for (let k = 0; k < count; k++) {
      const i = from < to ? count - 1 - k : k;
      this[to + i] = this[from + i];
    }
    return this;
  }
  keys(this: Sequence): Cursor {
    return itemsOf(this, KEYS);
  }
  values(this: Sequence): Cursor {
    return itemsOf(this, VALUES);
  }
  entries(this: Sequence): Cursor {
    return itemsOf(this, ENTRIES);
  }
}
