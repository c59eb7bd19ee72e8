export function jsx(tag: Value, props: Value, ...children: Value[]): Value[] {
  return [tag, props, children];
}

export const Fragment = "fragment";
