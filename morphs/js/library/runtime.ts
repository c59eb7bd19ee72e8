// What lowering refers to by name: the slow paths of operators, and the classes of literals.
export * from "./call";
export * from "./convert";
export * from "./errors";
export * from "./iterate";
export * from "./list";
export * from "./main";
export * from "./object";
export * from "./property";
export * from "./text";
export { numberToText } from "./digits";
export { power } from "./math/power";
export { ArrayClass } from "./builtin/array";
export { FunctionClass } from "./builtin/function";
export { ObjectClass } from "./builtin/object";
export { BooleanClass, NumberClass } from "./builtin/number";
export { StringClass } from "./builtin/string";
export { Float64ArrayClass, Int32ArrayClass, TypedArrayClass, Uint8ArrayClass } from "./builtin/typed";
