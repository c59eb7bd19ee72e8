// Prints morphs/ui/internal/tailwind/table.json, by running Tailwind's own plugins against a
// recorder. `make tailwind-table` runs it.
const { corePlugins } = require('tailwindcss/lib/corePlugins')
const { theme } = require('tailwindcss/resolveConfig')({})

const wanted = new Set(`pointerEvents visibility position inset zIndex order margin boxSizing display size height maxHeight
  minHeight width minWidth maxWidth flex flexShrink flexGrow flexBasis transformOrigin translate rotate skew scale transform
  animation cursor userSelect flexDirection flexWrap alignContent alignItems justifyContent gap alignSelf overflow textOverflow
  whitespace borderRadius borderWidth borderStyle borderColor backgroundColor padding textAlign verticalAlign fontFamily fontSize
  fontWeight textTransform fontStyle lineHeight letterSpacing textColor textDecoration textDecorationColor opacity boxShadow
  outlineStyle outlineWidth outlineOffset outlineColor transitionProperty transitionDelay transitionDuration
  transitionTimingFunction`.split(/\s+/))

// declarations turns what a plugin gives into CSS that needs no custom property but a transform's.
function declarations(result) {
  const list = []
  for (let [name, value] of Object.entries([result].flat().at(-1))) {
    name = name.startsWith('--') ? name : name.replace(/[A-Z]/g, c => '-' + c.toLowerCase())
    if (name.startsWith('@') || name === '--tw-shadow-colored' || name === 'box-shadow') continue
    if (name === '--tw-shadow') [name, value] = ['box-shadow', value.replace('0 0 #0000', 'none')]
    if (name === 'transform' && value !== 'none') value = 'utilities'
    list.push(`${name}: ${value}`)
    if (/^border.*-width$/.test(name)) list.push(name.replace('width', 'style: solid'))
  }
  return list.join('; ')
}

const keyframes = Object.entries(theme.keyframes).map(([name, frames]) =>
  `@keyframes ${name} { ${Object.entries(frames).map(([at, frame]) => {
    const body = Object.entries(frame).map(([key, value]) => `${key.replace(/[A-Z]/g, c => '-' + c.toLowerCase())}: ${value}`)
    return `${at} { ${body.join('; ')} }`
  }).join(' ')} }`)

const scales = [], families = [], fixed = {}
let rank = 0
const recorder = {
  theme: (path, fallback) => path.split('.').reduce((at, key) => at?.[key], theme) ?? fallback,
  config: () => '',
  corePlugins: () => false,
  addDefaults() {},
  addUtilities(rules) {
    for (const [selector, body] of Object.entries(rules)) fixed[selector.slice(1)] = { rank: ++rank, css: declarations(body) }
  },
  matchUtilities(makers, { values = {}, type = 'any', supportsNegativeValues } = {}) {
    rank++
    for (const [prefix, make] of Object.entries(makers)) {
      const css = declarations(make('$', {})), scale = {}
      for (const [key, value] of Object.entries(values)) {
        const own = declarations(make(value, {})), suffix = key === 'DEFAULT' ? '' : '-' + key
        if (own === css.replaceAll('$', value)) scale[suffix] = String(value)
        else fixed[prefix + suffix] = { rank, css: own }
      }
      const text = JSON.stringify(scale), color = [type].flat(2).includes('color')
      if (!scales.includes(text)) scales.push(text)
      families.push({ prefix, rank, css, scale: scales.indexOf(text), color: color || undefined, negative: supportsNegativeValues })
    }
  },
}
for (const [name, plugin] of Object.entries(corePlugins)) if (wanted.has(name)) plugin(recorder)

const lines = items => items.join(',\n')
console.log(`{"source": "Generated from tailwindcss ${require('tailwindcss/package.json').version} (MIT licence, Tailwind Labs, Inc.)",
"keyframes": ${JSON.stringify(keyframes.join(' '))},
"scales": [\n${lines(scales)}\n],
"families": [\n${lines(families.map(f => JSON.stringify(f)))}\n],
"fixed": {\n${lines(Object.entries(fixed).map(([name, rule]) => `"${name}": ${JSON.stringify(rule)}`))}\n}}`)
