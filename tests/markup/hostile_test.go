package markup_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/backend/web"
)

// Here we are stricter than Marko, so the oracle is the page itself: no data may change its shape.
func TestDataStaysText(t *testing.T) {
	t.Parallel()
	templates := files{
		"pieces.mx": `<div title=input.a class=input.a><html-script>"${input.a}${input.b}"</html-script>` +
			`<html-style>${input.a}${input.b}</html-style><textarea>${input.a}${input.b}</textarea><p>${input.a}${input.b}</p>` +
			`<a href=input.a style=["top:0", input.a]/><b style=[input.a, "top:0"]/><my-tag title=input.a/><svg><title>${input.a}${input.b}</title></svg></div>`,
		"bare.mx":    "<if=true>${input.a}</if><for|x| of=[input.b]>${x}</for>${input.a}",
		"comment.mx": "<p><html-comment>${input.a}${input.b}</html-comment><b/></p>",
		"spread.mx":  `<p ...input.attrs/><p ...input.attrs>x</p><my-tag ...input.attrs/>`,
		"dynamic.mx": `<${"p"} ...input.attrs/>`,
		"code.mx":    `<html-style>${input.a}${input.b}</html-style><html-script>${input.a}${input.b}</html-script><a title=input.a/>`,
		"icon.mx":    `<svg><g><${input.content}/></g></svg><svg ...input/><noscript><${input.content}/></noscript><iframe><${input.content}/></iframe>`,
		"exposed.mx": `import Code from "./code.mx";` + "\n" + `import Icon from "./icon.mx";` + "\n" +
			`<svg><Code ...input/></svg><math><Code ...input/></math><Icon><html-style>${input.a}</html-style><a title=input.a/></Icon>` +
			`<noscript><html-style>${input.a}</html-style><a title=input.a/></noscript>`,
		"exposing.mx": `<for|tag| of=["svg", "noscript", "textarea"]><${tag}><html-style>${input.a}${input.b}</html-style></></for>`,
		"name.mx":     `<${input.a}>x</>`,
	}
	data := inputs{}
	texts := []any{map[string]any{"a": "x", "b": "y"}}
	for _, text := range append(hostile, "</SCRIPT ><img src=x>", "</sTyle><img src=x>", "--!><img src=x>", "<!--<script>", "</noscript><img src=x>", "</iframe><img src=x>") {
		for _, cut := range []int{1, 2, 5, len(text)} { // an end tag can be put together from two values
			cut = min(cut, len(text))
			texts = append(texts, map[string]any{"a": text[:cut], "b": text[cut:]})
		}
	}
	data["pieces"], data["bare"], data["comment"] = texts, texts, texts
	data["exposed"], data["exposing"] = texts, texts
	data["spread"] = []any{map[string]any{}}
	for _, name := range strings.Fields(`onclick onClick ONLOAD on-x on:x srcdoc SrcDoc innerHTML innerhtml outerHTML innerText textContent children
		dangerouslySetInnerHTML ref key set:html prop:innerHTML client:load "><img a=b a/b __proto__ 1`) {
		for _, value := range []any{hostile[0], map[string]any{"__html": hostile[0], "onclick": "x"}} {
			data["spread"] = append(data["spread"], map[string]any{"attrs": map[string]any{name: value, "a b": 1}})
		}
	}
	data["dynamic"] = data["spread"]
	for _, name := range []any{"script", "STYLE", "img src=x", "a><b", "a\n", 1, map[string]any{"content": "script"}} {
		data["name"] = append(data["name"], map[string]any{"a": name})
	}
	forEachHost(t, func(t *testing.T, host *web.Host) {
		outputs, refused := compile(t, host, templates)
		accepted := inputs{}
		for name := range data {
			if refused[name] == "" {
				accepted[name] = data[name]
			}
		}
		if len(refused) > 3 {
			t.Errorf("refused: %q", refused)
		}
		for name, results := range render(t, host.Name, outputs, accepted) {
			for i, got := range results {
				if name == "name" && !strings.Contains(got.Error, "a dynamic tag cannot be") || name != "name" && (got.Error != "" || got.Shape != results[0].Shape) {
					t.Errorf("%s with %v: %s%s", name, data[name][i], got.Tree, got.Error)
				}
			}
		}
	})
}
