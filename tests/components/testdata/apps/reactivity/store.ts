import { morphEvent, morphShared } from 'morph'

export const [theme, setTheme] = morphShared('light')
export const ping = morphEvent()
export const isDark = () => theme === 'dark'
