for (const v of [0, -0, NaN, "", "0", " ", null, undefined, [], {}, 1, false] as unknown[]) console.log(!!v, v && "and", v || "or", v ?? "nullish", v ? 1 : 2);
const loud = (v: unknown) => (console.log("saw", v), v);
loud(0) && loud(1); loud(2) || loud(3); loud(null) ?? loud(4);
console.log(void loud(5));
