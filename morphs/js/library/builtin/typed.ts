import { relative, toInteger } from "../convert";
import { describeValue, requireFunction, throwRangeError, throwTypeError } from "../errors";
import { allocate } from "../object";
import { sort } from "../sort";
import { checkOrder } from "./array";
import { SequenceClass } from "./sequence";

function bytesPerItem(array: Value): int {
  __specialize();
  return __is(array, "float64s") ? 8 : __is(array, "int32s") ? 4 : 1;
}

/** Returns an empty array of the same kind. */
function emptyLike(array: Value): Sequence {
  __specialize();
  if (__is(array, "float64s")) return __asFloat64s(allocate(__shapeOf(Float64ArrayClass)));
  return __is(array, "int32s") ? __asInt32s(allocate(__shapeOf(Int32ArrayClass))) : __asUint8s(allocate(__shapeOf(Uint8ArrayClass)));
}

function withLength(array: Sequence, length: int): Sequence {
  __specialize();
  array.$data = __allocateBytes(__times(length, bytesPerItem(array)));
  array.$length = length;
  return array;
}

function withItems(array: Sequence, items: Value): Sequence {
  __specialize();
  withLength(array, items.length);
  for (let i = 0; i < array.length; i++) array[i] = items[i];
  return array;
}

function construct(array: Sequence, newTarget: Value, source: Value): Sequence {
  __specialize();
  if (newTarget === undefined) throwTypeError(`Constructor ${array.$shape.$name} requires 'new'`);
  if (__is(source, "reference")) return withItems(array, __is(source, "sequence") ? source : Array.from(source));
  const length = toInteger(source);
  if (length < 0 || length > 0xffffffff) throwRangeError(`Invalid typed array length: ${describeValue(source)}`);
  return withLength(array, length);
}

function numerically(a: number, b: number): number {
  if (a !== a || b !== b) return a === a ? -1 : b === b ? 1 : 0;
  return a === b ? (__highBits(a) >> 31) - (__highBits(b) >> 31) : a - b;
}

export class TypedArrayClass extends SequenceClass {
  get BYTES_PER_ELEMENT(): int {
    return bytesPerItem(this);
  }
  get byteLength(): int {
    return __times(__asSequence(this).length, bytesPerItem(this));
  }
  fill(this: Sequence, item: Value, start: Value, end: Value): Sequence {
    const x = +item;
    const length = this.length;
    for (let i = relative(start, length, 0), to = relative(end, length, length); i < to; i++) __setItem(this, i, x);
    return this;
  }
  set(this: Sequence, source: Value, offset: Value): void {
    const at = toInteger(offset);
    const length = toInteger(source.length);
    if (at < 0 || at + length > this.length) throwRangeError("offset is out of bounds");
    if (__is(source, "typed") && source.$shape.$kind === this.$shape.$kind) {
      const size = bytesPerItem(this);
      return __copyBytes(this.$data, __times(at, size), source.$data, 0, __times(length, size));
    }
    for (let i = 0; i < length; i++) this[at + i] = source[i];
  }
  subarray(this: Sequence, start: Value, end: Value): Sequence {
    const from = relative(start, this.length, 0);
    const to = relative(end, this.length, this.length);
    const part = emptyLike(this);
    part.$data = __skipBytes(this.$data, __times(from, bytesPerItem(this)));
    part.$length = to > from ? to - from : 0;
    return part;
  }
  slice(this: Value, start: Value, end: Value): Sequence {
    const part = this.subarray(start, end);
    const result = withLength(emptyLike(this), part.length);
    __copyBytes(result.$data, 0, part.$data, 0, __times(part.length, bytesPerItem(this)));
    return result;
  }
  map(this: Sequence, convert: Value, self: Value): Sequence {
    requireFunction(convert);
    const result = withLength(emptyLike(this), this.length);
    for (let i = 0; i < this.length; i++) result[i] = __call(convert, self, __item(this, i), i, this);
    return result;
  }
  filter(this: Sequence, test: Value, self: Value): Sequence {
    requireFunction(test);
    const kept: number[] = [];
    for (let i = 0; i < this.length; i++) {
      const item = __item(this, i);
      if (__call(test, self, item, i, this)) __append(kept, item);
    }
    return withItems(emptyLike(this), kept);
  }
  reverse(this: Sequence): Sequence {
    for (let low = 0, high = this.length - 1; low < high; low++, high--) [this[low], this[high]] = [this[high], this[low]];
    return this;
  }
  toReversed(this: Sequence): Value {
    return this.slice().reverse();
  }
  sort(this: Sequence, order: Value): Sequence {
    checkOrder(order);
    const items = [...this];
    sort(items, order ?? numerically);
    for (let i = 0; i < this.length; i++) this[i] = __item(items, i);
    return this;
  }
  toSorted(this: Sequence, order: Value): Value {
    return this.slice().sort(order);
  }
  with(this: Sequence, position: Value, item: Value): Value {
    const n = toInteger(position);
    const at = n < 0 ? n + this.length : n;
    if (at < 0 || at >= this.length) throwRangeError("Invalid typed array index");
    const result = this.slice();
    result[at] = item;
    return result;
  }
}

export class Float64ArrayClass extends TypedArrayClass {
  static $layout = "List";
  static BYTES_PER_ELEMENT = 8;

  static $new(this: Value, source: Value): Sequence {
    return construct(__asFloat64s(allocate(__shapeOf(Float64ArrayClass))), this, source);
  }
  static from(source: Value, convert: Value): Float64Array {
    return new Float64Array(Array.from(source, convert));
  }
  static of(...items: Value[]): Float64Array {
    return new Float64Array(items);
  }
}

export class Int32ArrayClass extends TypedArrayClass {
  static $layout = "List";
  static BYTES_PER_ELEMENT = 4;

  static $new(this: Value, source: Value): Sequence {
    return construct(__asInt32s(allocate(__shapeOf(Int32ArrayClass))), this, source);
  }
  static from(source: Value, convert: Value): Int32Array {
    return new Int32Array(Array.from(source, convert));
  }
  static of(...items: Value[]): Int32Array {
    return new Int32Array(items);
  }
}

export class Uint8ArrayClass extends TypedArrayClass {
  static $layout = "List";
  static BYTES_PER_ELEMENT = 1;

  static $new(this: Value, source: Value): Sequence {
    return construct(__asUint8s(allocate(__shapeOf(Uint8ArrayClass))), this, source);
  }
  static from(source: Value, convert: Value): Uint8Array {
    return new Uint8Array(Array.from(source, convert));
  }
  static of(...items: Value[]): Uint8Array {
    return new Uint8Array(items);
  }
}
