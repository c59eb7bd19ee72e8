import { morphEvent, morphShared } from 'morph'

type Mode = 'fast' | 'slow'

export const [total, setTotal] = morphShared(0)
export const [mode, setMode] = morphShared<Mode>('slow')
export const [rows, setRows] = morphShared<number[][]>([])
export const [user, setUser] = morphShared({ name: 'Ada', tags: ['x'] })
export const tick = morphEvent<{ thread: number; n: number }>()
export const said = morphEvent<string>()
export const done = morphEvent()

export function join(a: string, b: number) {
  return `${a}${b}`
}
export const fail = (message: string) => {
  throw new SyntaxError(message)
}
