// Many short-lived trees beside one long-lived tree: allocation and collection.
class Tree {
  constructor(readonly left: Tree | null, readonly right: Tree | null) {}

  size(): number {
    return this.left === null ? 1 : 1 + this.left.size() + this.right!.size();
  }
}

function grow(depth: number): Tree {
  return depth === 0 ? new Tree(null, null) : new Tree(grow(depth - 1), grow(depth - 1));
}

const top = 16;
const kept = grow(top);
for (let depth = 4; depth <= top; depth += 3) {
  const count = 1 << (top - depth + 4);
  let total = 0;
  for (let i = 0; i < count; i++) total += grow(depth).size();
  console.log(depth, count, total);
}
console.log(kept.size());
