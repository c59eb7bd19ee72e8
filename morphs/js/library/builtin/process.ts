import { describeValue, throwTypeError } from "../errors";
import { getExitCode, setExitCode } from "../main";
import { decode, STDERR, STDOUT, write } from "../output";

function argument(index: int): string {
  const bytes = __asOrdinary(morph_arg(index));
  return decode(bytes, morph_c_length(bytes));
}

/** As in Node, the program's own arguments start at 2: after the executable and the entry file. */
function readArguments(): string[] {
  const names = __moduleNames();
  const list = [argument(-1), __item(names, names.length - 1)];
  for (let i = 0; i < morph_arg_count(); i++) __append(list, argument(i));
  return list;
}

const argv = readArguments();

function checkedCode(code: Value): number | undefined {
  if (code == null) return undefined;
  const n = typeof code === "number" || (typeof code === "string" && code !== "") ? +code : NaN;
  if (__trunc(n) !== n) throwTypeError(`The "code" argument must be an integer. Received ${describeValue(code)}`);
  return n;
}

function writeTo(stream: int, text: Value): boolean {
  if (typeof text !== "string") throwTypeError(`The "chunk" argument must be of type string. Received ${describeValue(text)}`);
  write(stream, text, false);
  return true;
}

class StdoutClass {
  static write(text: Value): boolean {
    return writeTo(STDOUT, text);
  }
}

class StderrClass {
  static write(text: Value): boolean {
    return writeTo(STDERR, text);
  }
}

export class ProcessClass {
  static get argv(): string[] {
    return argv;
  }
  static get stdout(): Value {
    return StdoutClass;
  }
  static get stderr(): Value {
    return StderrClass;
  }
  static get exitCode(): Value {
    return getExitCode();
  }
  static set exitCode(code: Value) {
    setExitCode(checkedCode(code));
  }
  static exit(code: Value): void {
    morph_exit(checkedCode(code) ?? getExitCode() ?? 0);
  }
}
