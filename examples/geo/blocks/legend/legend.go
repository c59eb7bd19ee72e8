// Package legend is the declaration form
//
//	Roads is legend(red: "motorway", grey: "lane");
//
// It becomes a named artifact: a record of the texts.
package legend

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Form is the form's component.
type Form struct{}

// Check makes the artifact, since every entry must be a constant.
func (Form) Check(c trail.FormContext, view trail.FormView) (trail.FormFact, error) {
	var entries nir.Record
	for _, entry := range view.Args {
		arg, ok := c.CheckArg(entry, types.String)
		if !ok {
			continue
		}
		text, constant := c.Constant(arg)
		if !constant || entry.Label == "" {
			return nil, &trail.Error{Span: entry.Span, Message: "an entry of a legend is a label and a constant text", Hint: `write it like red: "road"`}
		}
		entries = append(entries, nir.Field{Name: entry.Label, Value: nir.String(text.(string))})
	}
	return &nir.Artifact{Domain: "geo", Name: view.Name, Value: entries}, nil
}

// Lower stores the artifact in the module.
func (Form) Lower(c trail.FormLoweringContext, fact trail.FormFact) error {
	m := c.Builder().Module()
	m.Artifacts = append(m.Artifacts, fact.(*nir.Artifact))
	return nil
}
