import { morphEvent, morphShared } from 'morph'

// None of these names, nor those of the file and its folder, can stand in C++ as it is.
export const [int, setInt] = morphShared(1)
export const [int_, setInt_] = morphShared(2)
export const [größe$, setGröße$] = morphShared(3)
export const [errno, setErrno] = morphShared(4)
export const [label, setLabel] = morphShared(5)
export const [emit_e, notify_e] = morphShared(6)
export const e = morphEvent()
export function operator() {
  return 7
}
