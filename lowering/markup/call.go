package markup

import (
	"maps"
	"slices"

	syntax "github.com/morphc/morphc/frontend/markup"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

func (r *resolver) call(tag *syntax.Tag, in place) *view.Component {
	r.allow(tag, hasArgs|hasParams|hasShorthands|hasAttrs)
	node := &view.Component{At: at(tag.At), Target: r.target(tag), Attrs: r.properties(tag)}
	node.Content, node.AttrTags = r.callBody(tag, in)
	if tag.Args == nil {
		return node
	}
	node.Args = make([]view.Expr, len(tag.Args))
	for i, arg := range tag.Args {
		node.Args[i] = expr(arg)
	}
	if len(node.Attrs) > 0 || node.Content != nil || node.AttrTags != nil {
		r.errorf(tag.Pos, "bad-attribute", "a call passes either arguments, or attributes and a body, but not both")
	}
	return node
}

// maxSuggestions bounds the errors that get a hint, since finding one looks at every name.
const maxSuggestions = 20

func (r *resolver) target(tag *syntax.Tag) view.Target {
	if tag.Dynamic != nil {
		return view.Target{Kind: view.Dynamic, Expr: expr(*tag.Dynamic)}
	}
	target := view.Target{Expr: view.Expr{Code: tag.Name, Pos: tag.Pos + 1}}
	if bindings := r.names[tag.Name]; len(bindings) > 0 {
		found := bindings[len(bindings)-1]
		target.Kind, target.From = found.kind, found.from
		return target
	}
	fault := r.errorf(tag.Pos, "unknown-component", "<%s> is not imported or defined", tag.Name)
	if r.diags.Len() <= maxSuggestions {
		inScope := slices.DeleteFunc(slices.Collect(maps.Keys(r.names)), func(name string) bool { return len(r.names[name]) == 0 })
		if near := source.Closest(tag.Name, slices.Values(inScope)); near != "" {
			fault.Hint = "did you mean `" + near + "`?"
		}
	}
	return target
}

// callBody parts a body into its content, nil if nothing is left, and its attribute tags.
func (r *resolver) callBody(tag *syntax.Tag, in place) (content *view.Block, tags []view.AttrTagItem) {
	children := r.applyWhitespace(tag.Body, in)
	var rest []syntax.Node
	for len(children) > 0 {
		item, taken := r.attrTagItem(children, in)
		if item != nil {
			// The comments just before an attribute tag are about it, and are no content.
			for tags = append(tags, item); len(rest) > 0 && isComment(rest[len(rest)-1]); {
				rest = rest[:len(rest)-1]
			}
		} else {
			rest = append(rest, children[:taken]...)
		}
		children = children[taken:]
	}
	params, _ := r.enterParams(tag)
	defer r.leave()
	if len(rest) == 0 {
		return nil, tags
	}
	if !slices.ContainsFunc(rest, func(n syntax.Node) bool { return !isComment(n) }) { // still a body, as in Marko
		rest = append(rest, &syntax.Text{At: tag.At})
	}
	r.enter()
	defer r.leave()
	return &view.Block{Params: params, Children: r.trimmedNodes(rest, in)}, tags
}

// holdsAttrTags reports whether a tag is an attribute tag, or an <if>, <else> or <for> around one.
func (r *resolver) holdsAttrTags(tag *syntax.Tag) bool {
	if tag.Name != "if" && tag.Name != "for" && !isElse(tag) {
		return isAttrTag(tag)
	}
	holds, known := r.holders[tag]
	if !known {
		holds = slices.ContainsFunc(tag.Body, func(child syntax.Node) bool {
			inner, ok := child.(*syntax.Tag)
			return ok && r.holdsAttrTags(inner)
		})
		r.holders[tag] = holds
	}
	return holds
}

// attrTagItem resolves the attribute tag, or the chain or loop of them, that nodes begin with.
// It returns nil if they begin with something else, and either way how many nodes that covers.
func (r *resolver) attrTagItem(nodes []syntax.Node, in place) (view.AttrTagItem, int) {
	tag, ok := nodes[0].(*syntax.Tag)
	switch {
	case !ok:
	case isAttrTag(tag):
		r.allow(tag, hasParams|hasShorthands|hasAttrs)
		item := &view.AttrTag{At: at(tag.At), Name: tag.Name[1:], Attrs: r.properties(tag)}
		item.Content, item.AttrTags = r.callBody(tag, in)
		return item, 1
	case tag.Name == "for" && r.holdsAttrTags(tag):
		loop := r.enterLoop(tag)
		defer r.leave()
		return &view.AttrTagLoop{At: at(tag.At), Loop: loop, AttrTags: r.onlyAttrTags(tag.Body, in)}, 1
	case tag.Name == "if":
		arms, taken := chain(nodes)
		if !slices.ContainsFunc(arms, r.holdsAttrTags) {
			return nil, taken
		}
		item := &view.AttrTagChain{At: at(tag.At)}
		for _, arm := range arms {
			item.Branches = append(item.Branches, view.AttrTagBranch{At: at(arm.At), Cond: r.condition(arm), AttrTags: r.onlyAttrTags(arm.Body, in)})
		}
		return item, taken
	}
	return nil, 1
}

func (r *resolver) onlyAttrTags(children []syntax.Node, in place) (tags []view.AttrTagItem) {
	for len(children) > 0 {
		item, taken := r.attrTagItem(children, in)
		if item != nil {
			tags = append(tags, item)
		} else if !isFiller(children[0]) {
			r.errorf(children[0].Start(), "misplaced", "an <if> or <for> that holds attribute tags can hold nothing else")
		}
		children = children[taken:]
	}
	return tags
}

// delegated resolves a tag that the host claims.
func (r *resolver) delegated(tag *syntax.Tag, in place) *view.DelegatedTag {
	node := &view.DelegatedTag{At: at(tag.At), Name: tag.Name, Attrs: r.properties(tag)}
	if syntax.IsTextOnly(tag.Name) {
		r.allow(tag, 0)
		node.Children = r.textOnly(tag, in)
	} else {
		var content *view.Block
		if content, node.AttrTags = r.callBody(tag, in); content != nil {
			node.Params, node.Children = content.Params, content.Children
		}
	}
	if tag.Name == "try" {
		r.checkTry(tag, node)
	}
	node.Data = r.host.Decide(node)
	return node
}

func (r *resolver) checkTry(tag *syntax.Tag, node *view.DelegatedTag) {
	r.allow(tag, 0)
	seen := map[string]bool{}
	for _, item := range node.AttrTags {
		arm, ok := item.(*view.AttrTag)
		switch {
		case !ok:
			r.errorf(tag.Pos, "misplaced", "the attribute tags of a <try> cannot be in an <if> or <for>")
		case arm.Name != "catch" && arm.Name != "placeholder" || seen[arm.Name] || arm.AttrTags != nil:
			r.errorf(arm.Pos, "misplaced", "a <try> holds at most one <@catch> and one <@placeholder>, and no other attribute tag")
		case len(arm.Attrs) > 0:
			r.errorf(arm.Attrs[0].Pos, "bad-attribute", "<@%s> takes no attributes", arm.Name)
		case arm.Name == "placeholder" && arm.Content != nil && arm.Content.Params != nil:
			r.errorf(arm.Pos, "bad-binding", "<@placeholder> has no params")
		default:
			seen[arm.Name] = true
		}
	}
}
