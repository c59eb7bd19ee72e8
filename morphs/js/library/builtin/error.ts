import { ERROR } from "../brands";
import { lineText, throwTypeError } from "../errors";
import { addProperty, allocate, defineAccessor, HIDDEN } from "../object";

function heading(name: string, message: string): string {
  return name === "" ? message : message === "" ? name : `${name}: ${message}`;
}

/** The stack has one frame: the line that made the error. */
function stackOf(name: string, message: string, line: int): string {
  return `${heading(name, message)}\n    at ${lineText(line)}`;
}

/** As in V8, the stack is headed by the name and the message that the error has when it is first read. */
function addStack(error: Value): void {
  const line = __line();
  let stack: Value;
  let written = false;
  const write = (value: Value): void => {
    stack = value;
    written = true;
  };
  const read = (): Value => {
    if (!written) write(stackOf(`${error.name ?? "Error"}`, `${error.message ?? ""}`, line));
    return stack;
  };
  defineAccessor(error, "stack", read, false, HIDDEN);
  defineAccessor(error, "stack", write, true, HIDDEN);
}

export function makeError(shape: Shape, name: string, message: string): Error {
  __cold();
  const error = allocate(shape);
  addProperty(error, "stack", stackOf(name, message, __line()), HIDDEN);
  addProperty(error, "message", message, HIDDEN);
  return error;
}

function constructError(shape: Shape, message: Value, options: Value): Error {
  __outOfLine();
  const error = allocate(shape);
  const text = message === undefined ? "" : `${message}`;
  addStack(error);
  if (message !== undefined) addProperty(error, "message", text, HIDDEN);
  if (__is(options, "reference") && "cause" in options) addProperty(error, "cause", options.cause, HIDDEN);
  return error;
}

export class ErrorClass {
  static $brand = ERROR;
  name = "Error";
  message = "";

  static $new(this: Value, message?: Value, options: Value = undefined): Error {
    return constructError(this?.$instances ?? __shapeOf(ErrorClass), message, options);
  }
  static captureStackTrace(target: Value): void {
    if (!__is(target, "reference")) throwTypeError("Invalid argument");
    addStack(target);
  }
  toString(this: Value): string {
    const { name = "Error", message = "" } = this;
    return heading(`${name}`, `${message}`);
  }
}

export class TypeErrorClass extends ErrorClass {
  name = "TypeError";

  static $new(this: Value, message?: Value, options: Value = undefined): Error {
    return constructError(this?.$instances ?? __shapeOf(TypeErrorClass), message, options);
  }
}

export class RangeErrorClass extends ErrorClass {
  name = "RangeError";

  static $new(this: Value, message?: Value, options: Value = undefined): Error {
    return constructError(this?.$instances ?? __shapeOf(RangeErrorClass), message, options);
  }
}

export class ReferenceErrorClass extends ErrorClass {
  name = "ReferenceError";

  static $new(this: Value, message?: Value, options: Value = undefined): Error {
    return constructError(this?.$instances ?? __shapeOf(ReferenceErrorClass), message, options);
  }
}

export class SyntaxErrorClass extends ErrorClass {
  name = "SyntaxError";

  static $new(this: Value, message?: Value, options: Value = undefined): Error {
    return constructError(this?.$instances ?? __shapeOf(SyntaxErrorClass), message, options);
  }
}

export class EvalErrorClass extends ErrorClass {
  name = "EvalError";

  static $new(this: Value, message?: Value, options: Value = undefined): Error {
    return constructError(this?.$instances ?? __shapeOf(EvalErrorClass), message, options);
  }
}

export class URIErrorClass extends ErrorClass {
  name = "URIError";

  static $new(this: Value, message?: Value, options: Value = undefined): Error {
    return constructError(this?.$instances ?? __shapeOf(URIErrorClass), message, options);
  }
}
