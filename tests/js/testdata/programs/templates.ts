const name = "x", list = [1, [2, 3]];
console.log(`${name}${1 + 1} ${list} ${{}} ${null} ${undefined} ${-0} ${true}`, `a
b\t\u{1F600}\``, `${`in${name}`}`, ``.length);
const seen: unknown[] = [];
function tag(texts: TemplateStringsArray, ...values: unknown[]) { seen.push(texts); return texts.join("|") + texts.raw.join("|") + values; }
for (let i = 0; i < 2; i++) console.log(tag`a\n${i}b${name}`);
console.log(seen[0] === seen[1], String.raw`\n${1}\t`);
