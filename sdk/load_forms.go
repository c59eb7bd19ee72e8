package sdk

import (
	"slices"

	"github.com/morphc/morphc/sdk/trail"
)

func (l *loader) loadForms(u *unit) {
	var requested []string
	for _, at := range u.documents[0].Optional("tokens").Table().Required("token_requests").List() {
		word := identifier(at)
		requested = append(requested, word)
		if l.keywords.declare(u, at, word, true) {
			l.catalog.Keywords = append(l.catalog.Keywords, word)
		}
	}
	for _, at := range u.tables("forms") {
		t := at.Table()
		keyword := t.Required("keyword")
		form := &trail.Form{
			Name:      at.Key(),
			Keyword:   keyword.Text(),
			Prefix:    u.prefix,
			Position:  trail.FormPosition(choice(t.Required("position"), "statement", "declaration")),
			Head:      trail.FormHead(choice(t.Required("head"), "none", "name", "args", "optional_args")),
			Body:      trail.FormBody(choice(t.Required("body"), "none", "statements", "handlers", "members")),
			Component: component[trail.FormComponent](u, t),
		}
		once := t.Optional("runs_once")
		if form.RunsOnce = once.Bool(); form.RunsOnce && form.Body != trail.StatementsBody {
			once.Errorf(codeValue, `needs body = "statements"`)
		}
		if !slices.Contains(requested, form.Keyword) {
			keyword.Errorf(codeUnknown, "%q is not among the token_requests of the package's [tokens]", form.Keyword)
		}
		l.formNames.declare(u, at, u.Domain+"."+form.Name, true)
		l.formKeywords.declare(u, keyword, form.Keyword, true)
		l.catalog.Forms = append(l.catalog.Forms, form)
		u.Forms = append(u.Forms, form.Keyword)
	}
}
