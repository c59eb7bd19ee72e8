package lang

import "github.com/morphc/morphc/nir"

// nativeArtifact is the name of the artifact in which a module has its [Native].
const nativeArtifact = "native"

// Native is C++ of the user's own, which is compiled and linked with a program.
type Native struct {
	Sources []NativeSource
	Headers []Output // that the sources can include by their paths
	// CompileFlags are for the sources, and LinkFlags follow the objects.
	CompileFlags, LinkFlags []string
}

// NativeSource is one translation unit. Its text has #line directives that lead to the user's files.
type NativeSource struct {
	Folder string // where its #include "..." looks
	Text   []byte
}

// Artifact returns it in the form that a module can carry.
func (n *Native) Artifact(domain string) *nir.Artifact {
	var sources, headers nir.List
	for _, s := range n.Sources {
		sources = append(sources, listOf(s.Folder, string(s.Text)))
	}
	for _, h := range n.Headers {
		headers = append(headers, listOf(h.Path, string(h.Data)))
	}
	return &nir.Artifact{Domain: domain, Name: nativeArtifact, Value: nir.Record{
		{Name: "sources", Value: sources}, {Name: "headers", Value: headers},
		{Name: "compile_flags", Value: listOf(n.CompileFlags...)}, {Name: "link_flags", Value: listOf(n.LinkFlags...)},
	}}
}

// NativeOf returns what the artifacts of a module have of it, which may be nothing.
func NativeOf(m *nir.Module) (n Native) {
	for _, artifact := range m.Artifacts {
		record, isRecord := artifact.Value.(nir.Record)
		if !isRecord || artifact.Name != nativeArtifact {
			continue
		}
		eachPair(record.Get("sources"), func(folder, text string) { n.Sources = append(n.Sources, NativeSource{folder, []byte(text)}) })
		eachPair(record.Get("headers"), func(path, text string) { n.Headers = append(n.Headers, Output{path, []byte(text)}) })
		n.CompileFlags = append(n.CompileFlags, textsOf(record.Get("compile_flags"))...)
		n.LinkFlags = append(n.LinkFlags, textsOf(record.Get("link_flags"))...)
	}
	return n
}

func listOf(texts ...string) (list nir.List) {
	for _, text := range texts {
		list = append(list, nir.String(text))
	}
	return list
}

func textsOf(d nir.Datum) (texts []string) {
	list, _ := d.(nir.List)
	for _, item := range list {
		text, _ := item.(nir.String)
		texts = append(texts, string(text))
	}
	return texts
}

func eachPair(d nir.Datum, visit func(first, second string)) {
	list, _ := d.(nir.List)
	for _, item := range list {
		if pair := textsOf(item); len(pair) == 2 {
			visit(pair[0], pair[1])
		}
	}
}
