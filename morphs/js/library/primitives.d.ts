// What the compiler defines for the library. None of these checks its arguments.
//
// The types here are for tsc alone; the compiler infers its own. It narrows a name that is never
// assigned by typeof, __is and comparison with undefined or null. In the library, a sum or a
// difference of integers is taken to stay exact.

/** Any value of the program. */
type Value = any;
type int = number;
/** An integer from 0 up to 2^32. */
type natural = number;
/** An address, which must never be treated as a value. */
type Memory = object;
type Sequence = Value[] & List;

interface String extends Rope {}
interface Array<T> extends List {}
interface Function extends Closure {}

// The first statement of a function may be one of these.

/** It seldom runs. */
declare function __cold(): void;
/** It may be inlined, although lowering calls it as a slow path. */
declare function __inline(): void;
declare function __outOfLine(): void;
/** It is compiled again for each use that has other types. */
declare function __specialize(): void;
/** It is compiled again for each call, as the array that it makes is the caller's own. */
declare function __fresh(): void;

// These are worked out while compiling.

/** Whether any code that can run names this part of the library. */
declare function __uses(name: unknown): boolean;
/** Whether the compiler has proved it to be an integer. */
declare function __isInt(value: Value): boolean;
/** Whether the compiler has proved it to be an object that has no items. */
declare function __isRecord(value: Value): boolean;
declare function __shapeOf(builtin: unknown): Shape;
declare function __wordsIn(structure: string): int;
/** Zeroed words that last as long as the program. */
declare function __static(words: int): Memory;
/** Makes a function callable from C, with a word for each argument and for the result. */
declare function __export(symbol: string, fn: (...args: Value[]) => Value): void;
declare function __runModules(): void;
declare function __moduleNames(): string[];

// Values.

declare function __is(
  value: Value,
  kind: "array" | "typed" | "float64s" | "int32s" | "uint8s" | "sequence" | "reference" | "ordinary" | "cell",
): boolean;
declare function __asNumber(value: Value): number;
declare function __asText(value: Value): string;
declare function __asArray(value: Value): Value[];
declare function __asSequence(value: Value): Sequence;
declare function __asFloat64s(value: Value): Sequence;
declare function __asInt32s(value: Value): Sequence;
declare function __asUint8s(value: Value): Sequence;
declare function __asFunction(value: Value): Function;
declare function __asOrdinary(value: Value): Value;
/** Hides what is known of an array, for code that only moves its items about within it. */
declare function __borrow<T>(value: T): T;
/** Whether two values are the same word. */
declare function __same(a: Value, b: Value): boolean;
declare function __addressOf(value: Value): int;
/** Whether it is an array that is not frozen and has no named properties. */
declare function __isPlain(value: Value): boolean;
declare function __item<T>(sequence: T[], index: int): T;
declare function __setItem<T>(sequence: T[], index: int, item: T): void;
declare function __append<T>(array: T[], item: T): void;
declare function __call(fn: Value, self: Value, ...args: Value[]): Value;
/** Calls an adapter. */
declare function __enter(code: Memory, fn: Value, self: Value, count: int, args: Memory | undefined): Value;
/** The user's line that is running, times the number of modules, plus its module. */
declare function __line(): int;
declare function __moveStackLimit(bytes: int): void;

// Memory. Counts and positions are in elements. Only words are followed by the collector.

declare function __allocateWords(count: int): Value;
declare function __allocateInts(count: int): Value;
declare function __allocateUnits(count: int): Value;
declare function __allocateBytes(count: int): Value;
declare function __getWord(memory: Memory | undefined, at: int): Value;
declare function __getInt(memory: Memory | undefined, at: int): int;
declare function __getInt32(memory: Memory | undefined, at: int): int;
declare function __getUnit(memory: Memory | undefined, at: int): int;
declare function __getByte(memory: Memory | undefined, at: int): int;
declare function __setWord(memory: Memory | undefined, at: int, value: Value): void;
declare function __setInt(memory: Memory | undefined, at: int, value: int): void;
declare function __setInt32(memory: Memory | undefined, at: int, value: int): void;
declare function __setUnit(memory: Memory | undefined, at: int, value: int): void;
declare function __setByte(memory: Memory | undefined, at: int, value: int): void;
declare function __skipWords(memory: Memory | undefined, count: int): Value;
declare function __skipUnits(memory: Memory | undefined, count: int): Memory;
declare function __skipBytes(memory: Memory | undefined, count: int): Memory;
declare function __copyWords(to: Memory | undefined, at: int, from: Memory | undefined, start: int, count: int): void;
declare function __copyInts(to: Memory | undefined, at: int, from: Memory | undefined, start: int, count: int): void;
declare function __copyUnits(to: Memory | undefined, at: int, from: Memory | undefined, start: int, count: int): void;
declare function __copyBytes(to: Memory | undefined, at: int, from: Memory | undefined, start: int, count: int): void;
declare function __clearWords(memory: Memory | undefined, at: int, count: int): void;
declare function __allocateInt32s(count: int): Memory;

// Numbers.

/** Drops the fraction, and gives 0 for NaN. */
declare function __int(x: number): int;
declare function __times(a: int, b: int): int;
/** Of integers that are not negative, like __remainder. */
declare function __quotient(a: int, b: int): int;
declare function __remainder(a: int, b: int): int;
declare function __fmod(a: number, b: number): number;
declare function __sqrt(x: number): number;
declare function __abs(x: number): number;
declare function __floor(x: number): number;
declare function __ceil(x: number): number;
declare function __trunc(x: number): number;
declare function __fround(x: number): number;
declare function __imul(a: Value, b: Value): int;
declare function __clz32(x: Value): int;
/** The upper half of a double's bits, with its sign. */
declare function __highBits(x: number): int;
declare function __lowBits(x: number): natural;
declare function __fromBits(high: int, low: int): number;

// The runtime's symbols. A ptr in their signature is a word, and any other type a number.

declare function morph_print_write(stream: int, bytes: Memory, size: int, newline: int): void;
declare function morph_text_shortest(x: number, asFloat: int, out: Memory): int;
declare function morph_text_parse(bytes: Memory, size: int, asFloat: int): number;
declare function morph_time_now(): int;
declare function morph_time_elapsed(): number;
declare function morph_time_sleep(milliseconds: int): void;
declare function morph_arg_count(): int;
declare function morph_arg(index: int): Memory;
declare function morph_c_length(bytes: Memory): int;
declare function morph_exit(status: int): void;
