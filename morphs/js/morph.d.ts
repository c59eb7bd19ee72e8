// What morphc gives a program besides ECMAScript's own library, for editors and tsc.
// Use it with "lib": ["es2023"] and "types": [], in place of the DOM's and Node's declarations.

declare const console: {
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  debug(...values: unknown[]): void;
  /** Writes to standard error, as `error` does. */
  warn(...values: unknown[]): void;
  error(...values: unknown[]): void;
};

declare const process: {
  /** The executable, the entry file, and then the program's own arguments. */
  readonly argv: string[];
  readonly stdout: { write(text: string): boolean };
  readonly stderr: { write(text: string): boolean };
  exitCode: number | undefined;
  exit(code?: number): never;
};

interface Timeout {
  /** Lets the program end while this timer is pending. */
  unref(): this;
  ref(): this;
  hasRef(): boolean;
}

declare function setTimeout<A extends unknown[]>(callback: (...args: A) => void, milliseconds?: number, ...args: A): Timeout;
declare function setInterval<A extends unknown[]>(callback: (...args: A) => void, milliseconds?: number, ...args: A): Timeout;
declare function clearTimeout(timer: Timeout | number | null | undefined): void;
declare function clearInterval(timer: Timeout | number | null | undefined): void;

/** For components. A console program cannot import it. */
declare module "morph" {
  export type Children = JSX.Element | string | number | boolean | null | undefined | Children[];
  export type Setter<T> = (value: T | ((old: T) => T)) => void;

  export interface UIEvent {
    readonly type: string;
    readonly x: number;
    readonly y: number;
    readonly key: string;
    readonly ctrlKey: boolean;
    readonly shiftKey: boolean;
    readonly altKey: boolean;
    readonly value: string;
    readonly target: { readonly value: string };
    stopPropagation(): void;
    preventDefault(): void;
  }

  export function morphState<T>(initial: T): [T, Setter<T>];
  export function morphShared<T>(initial: T): [T, Setter<T>];
  export function morphEvent<T = void>(): { emit(value: T): void; on(subscriber: (value: T) => void): void };
  export function morphEffect(effect: () => void | (() => void), dependencies?: readonly unknown[]): void;

  /** @deprecated Write `import "./style.css"`. */
  export const CSS: { load(path: string): void };
}

declare module "*.css";
/** Its functions take and return anything, as far as tsc knows. Their types are checked at each call. */
declare module "*.cpp";

declare namespace JSX {
  interface Element {}
  interface ElementChildrenAttribute {
    children: {};
  }
  interface IntrinsicAttributes {
    key?: string | number;
    /** Tags an instance of a component, so that C++ can name it. */
    mid?: string;
  }
  interface IntrinsicElements {
    [tag: string]: { [handler: `on${string}`]: ((event: import("morph").UIEvent) => void) | undefined; [attribute: string]: unknown };
  }
}
