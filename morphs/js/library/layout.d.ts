// The raw structures of the heap. The compiler reads this file: each member takes one word, in
// order, and `x.$name` in the library is an unchecked access to it. Keep to one member a line.

/** Every value that is not undefined, null, a boolean or a number. */
interface Cell {
  $shape: Shape;
  /** The properties that have no inline slot. */
  $extra: Memory | undefined;
}

/** What objects with the same keys, in the same order, share. */
interface Shape {
  $kind: int;
  /** Tells the built-in classes whose instances have raw members. */
  $brand: int;
  /** An object, a class or undefined. */
  $prototype: Value;
  /** The name of the class. */
  $name: string;
  /** The size of an object, before its inline slots. */
  $words: int;
  $inline: int;
  $count: int;
  /** A key is undefined once its property has been deleted. */
  $keys: Memory | undefined;
  $attributes: Memory | undefined;
  /** A hash table of positions in $keys, made on demand. */
  $index: Memory | undefined;
  $mask: int;
  $sealed: boolean;
  /** Above 0 if the shape is one object's own, which changes in place and is never cached. */
  $room: int;
  $deleted: int;
  /** The shapes that have one more key form a list. */
  $child: Shape | undefined;
  $sibling: Shape | undefined;
  $frozen: Shape | undefined;
}

interface Accessor {
  $getter: Value;
  $setter: Value;
}

/** What one access last found. The slot counts words from $holder, or without one from the object. */
interface Cache {
  $seen: Shape | undefined;
  $holder: Memory | undefined;
  $slot: int;
  $becomes: Shape | undefined;
}

/** A string, of UTF-16 units. */
interface Text {
  $shape: Shape;
  /** 0 until it is needed; below 0 for a private name. */
  $hash: int;
  $length: natural;
  $data: Memory | undefined;
}

/** Two strings that have been joined. It has no data until something reads it. */
interface Rope extends Text {
  $left: string | undefined;
  $right: string | undefined;
}

/** An array, whose words past its length are zero; or a typed array. */
interface List extends Cell {
  $length: natural;
  $data: Memory | undefined;
  $capacity: natural;
}

/** What the closures of one function share. */
interface Code {
  $call: Memory;
  $construct: Memory;
  $title: string;
  $arity: natural;
  $role: int;
}

/** A function. What it has captured follows. */
interface Closure extends Cell {
  $code: Code;
  /** The first shape of what new makes of it. */
  $instances: Shape | undefined;
}

/** A Map or a Set. Its entries are in the order of their addition: a key, a value and a serial number each. */
interface Table extends Cell {
  $size: natural;
  $entries: Memory | undefined;
  $used: int;
  $limit: int;
  /** No entry before this one is in use. */
  $first: int;
  $buckets: Memory | undefined;
  $added: int;
  /** Counts how often entries have moved. */
  $moves: int;
}

/** An iterator. */
interface Cursor extends Cell {
  $current: Value;
  $source: Value;
  $mode: int;
  $yields: int;
  $position: int;
  /** For a table, the serial number of the last entry given, and the table's $moves at that time. */
  $serial: int;
  $epoch: int;
  /** For for-in, the object whose keys are in $source. */
  $owner: Value;
}

interface Timer extends Cell {
  $id: int;
  /** Undefined once it has been cleared, or has run for the last time. */
  $callback: Value;
  $arguments: Value[];
  $due: number;
  $period: number;
  $order: int;
  $keepsAlive: boolean;
}
