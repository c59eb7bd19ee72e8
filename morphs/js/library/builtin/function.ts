import { apply, nameFunction } from "../call";
import { throwTypeError } from "../errors";
import { defineProperty, HIDDEN, READ_ONLY } from "../object";

export class FunctionClass {
  static name = "Function";

  get name(): string {
    return __asFunction(this).$code.$title;
  }
  get length(): int {
    return __asFunction(this).$code.$arity;
  }
  call(self: Value, ...args: Value[]): Value {
    return apply(this, self, args);
  }
  apply(self: Value, args: Value): Value {
    if (args != null && !__is(args, "reference")) throwTypeError("CreateListFromArrayLike called on non-object");
    const list: Value[] = [];
    for (let i = 0; args != null && i < args.length; i++) __append(list, args[i]);
    return apply(this, self, list);
  }
  bind(this: Function, self: Value, ...first: Value[]): Function {
    const bound = (...more: Value[]): Value => apply(this, self, [...first, ...more]);
    nameFunction(bound, `bound ${this.name}`);
    defineProperty(bound, "length", this.length > first.length ? this.length - first.length : 0, HIDDEN | READ_ONLY);
    return bound;
  }
  /** A program has none of its source in it. */
  toString(this: Function): string {
    return `function ${this.$code.$title}() { [native code] }`;
  }
}
