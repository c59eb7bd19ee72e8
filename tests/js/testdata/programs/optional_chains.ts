const data: any = { user: { tags: ["a"], greet() { return this.tags.length; } }, none: null };
let evaluated = 0;
console.log(data?.user?.tags?.[0], data.none?.a.b.c, data.none?.[evaluated++], data.user.greet?.(), data.user.absent?.(evaluated++), evaluated);
console.log((data.user?.greet)(), delete data.none?.x, delete data.user?.tags, data.user.tags?.length ?? "gone");
try { (data.none?.a).b; } catch (e: any) { console.log(e.message); }
