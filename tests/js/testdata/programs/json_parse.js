console.log(JSON.parse(' {"b":[1,-0,2.5e3,true,null],"1":"\\u00e9\\n\\/","b2":{},"__proto__":1} '), JSON.parse("1"), JSON.parse(null));
console.log(JSON.parse('{"a":1,"b":[2,3],"c":"x"}', (k, v) => (k === "c" ? undefined : typeof v === "number" ? v + 1 : v)));
for (const bad of ["", "{", "[1,]", "[1 2]", "{a:1}", '{"a" 1}', '{"a":1,"b" 1}', '{"a":1,}', '{"a":1', "01", "-", "1.", "1e", '"\\x"', '"\\u12"', '"a', '"\n"', "tru", "nul1", "1 2", "undefined", "{bad json}", "not json", '{"a fairly long key": [1, 2, oops, 4, 5, 6, 7, 8, 9]}', "oops, and then a great deal more text after that", '{"twenty-five": nope    }', '["some more padding here to be long enough", x]']) {
  try { JSON.parse(bad); } catch (e) { console.log(e.name, e.message); }
}
