console.log();
console.log("text", 1, -0, null, undefined, true, [-0], "", ["it's", 'say "hi"', "both ' \"", "all ' \" `", "\n\t\0\x7f\\\ud800"]);
console.log({ plain: 1, "two words": 2, 3: 3, $x: 4, _y: 5, "": 6, é: 7, "it's": 8 }, {}, [], [[]], [{}]);
console.log(function named() {}, () => {}, Math.abs, Map, { f() {}, g: class A {} }, [1].values());
console.log({ a: { b: { c: { d: 1 }, e: [1], f: {}, g: new Map([[1, 1]]), h: new (class K { x = 1; })() } } }, [[[[1]]]]);
const self = { name: "self", list: [] }; self.list.push(self, { self }); self.list.push(self.list);
console.log(self, [self.name, self.name]);
console.info("info"); console.debug("debug"); console.warn("warn", { to: "stderr" }); console.error("error");
