package ui

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/source"
)

// config is morph.config.json.
type config struct {
	Window map[string]any `json:"window"`
	Lint   struct {
		Disable    []string          `json:"disable"`
		Severities map[string]string `json:"severities"`
	} `json:"lint"`
	Native nativeConfig `json:"native"`

	folder string // that it is in
}

// readConfig reads the file beside the entry, or else the one a folder up, if there is one.
func readConfig(folder string, diags *source.Diagnostics) (c config) {
	const name, code = "morph.config.json", "mx-config"
	file, err := diags.Files.Load(filepath.Join(folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		folder = filepath.Join(folder, "..")
		file, err = diags.Files.Load(filepath.Join(folder, name))
	}
	c.folder = folder
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			diags.Errorf(code, source.Span{}, "%v", err)
		}
		return c
	}
	if err := json.Unmarshal(file.Text(), &c); err != nil {
		var offset int64
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = syntax.Offset
		} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			offset, err = mismatch.Offset, errors.New("this cannot be a "+mismatch.Value)
		}
		diags.Errorf(code, mx.Span(file.Pos(max(0, int(offset)-1))), "%v", err)
	}
	at := func(key string) source.Span {
		return mx.Span(file.Pos(max(0, bytes.Index(file.Text(), []byte(`"`+key+`"`)))))
	}
	for _, key := range slices.Sorted(maps.Keys(c.Window)) {
		if !slices.Contains(mx.WindowKeys, key) {
			diags.Errorf("mx-windowconfig-key", at(key), "a window has no setting '%s'", key).Hint = mx.DidYouMean(key, mx.WindowKeys)
		} else if wanted := mx.CheckWindowValue(key, c.Window[key]); wanted != "" {
			diags.Errorf("mx-windowconfig-type", at(key), "%s must be %s", key, wanted)
		}
	}
	var keys struct{ Native map[string]any }
	_ = json.Unmarshal(file.Text(), &keys) // any fault has been reported
	for _, key := range slices.Sorted(maps.Keys(keys.Native)) {
		if !slices.Contains(nativeKeys, key) {
			diags.Errorf(code, at(key), "native has no setting '%s'", key).Hint = mx.DidYouMean(key, nativeKeys)
		}
	}
	for rule, severity := range c.Lint.Severities {
		if !slices.Contains([]string{"error", "warning", "warn", "off"}, severity) {
			diags.Errorf(code, at(rule), "a severity is error, warning or off")
		}
	}
	return c
}

// adjust drops warnings, or makes errors of them. An error stays one.
func (c config) adjust(diags *source.Diagnostics) {
	diags.List = slices.DeleteFunc(diags.List, func(d source.Diagnostic) bool {
		return d.Severity == source.Warning && (slices.Contains(c.Lint.Disable, d.Code) || c.Lint.Severities[d.Code] == "off")
	})
	for i, d := range diags.List {
		if c.Lint.Severities[d.Code] == "error" {
			diags.List[i].Severity = source.Error
		}
	}
}
