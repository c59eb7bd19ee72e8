// The global names of a program.
export { ArrayClass as Array } from "./builtin/array";
export { MapClass as Map, SetClass as Set } from "./builtin/collections";
export { ConsoleClass as console } from "./builtin/console";
export { DateClass as Date } from "./builtin/date";
export {
  ErrorClass as Error,
  EvalErrorClass as EvalError,
  RangeErrorClass as RangeError,
  ReferenceErrorClass as ReferenceError,
  SyntaxErrorClass as SyntaxError,
  TypeErrorClass as TypeError,
  URIErrorClass as URIError,
} from "./builtin/error";
export { JSONClass as JSON } from "./builtin/json";
export { MathClass as Math } from "./builtin/math";
export { BooleanClass as Boolean, NumberClass as Number, isFinite, isNaN, parseFloat, parseInt } from "./builtin/number";
export { ObjectClass as Object } from "./builtin/object";
export { ProcessClass as process } from "./builtin/process";
export { StringClass as String } from "./builtin/string";
export { Float64ArrayClass as Float64Array, Int32ArrayClass as Int32Array, Uint8ArrayClass as Uint8Array } from "./builtin/typed";
export { clearInterval, clearTimeout, setInterval, setTimeout } from "./timers";
