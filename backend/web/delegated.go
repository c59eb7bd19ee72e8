package web

import "github.com/morphc/morphc/lowering/view"

// This file has what the hosts keep in DelegatedTag.Data.

// tryTag is the Data of <try>. The arms are nil if they are absent.
type tryTag struct{ catch, placeholder *view.AttrTag }

func decideTry(tag *view.DelegatedTag) any {
	var arms tryTag
	for _, item := range tag.AttrTags {
		if arm, ok := item.(*view.AttrTag); ok && arm.Name == "catch" {
			arms.catch = arm
		} else if ok {
			arms.placeholder = arm
		}
	}
	return arms
}

// commentTag is the Data of <html-comment>.
type commentTag struct{}

func decideComment(*view.DelegatedTag) any { return commentTag{} }

// placeholderBody returns the body of a try's placeholder, or nil.
func (arms tryTag) placeholderBody() *view.Block {
	if arms.placeholder == nil {
		return nil
	}
	return arms.placeholder.Content
}
