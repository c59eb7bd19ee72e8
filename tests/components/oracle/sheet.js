// Prints the sheet that Tailwind makes for the classes on standard input, without its reset.
const classes = require('fs').readFileSync(0, 'utf8')
const tailwind = require('tailwindcss')({ content: [{ raw: classes }], corePlugins: { preflight: false } })
require('postcss')([tailwind]).process('@tailwind utilities', { from: undefined }).then(result => console.log(result.css))
