package driver

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/morphc/morphc/driver/internal/watch"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
)

// devParts builds the parts of a [lang.Version] that have changed. Its folder has only the newest of each.
type devParts struct {
	*Compiler
	backend string
	options Options
	folder  string
	watcher *watch.Watcher

	host, native, logic string // paths, or "" for none
	logicID, nativeID   string
	logicCode           []byte
	includes            []string // of the native code
	made                int      // how many libraries have had a name
}

// code is equal for two versions that differ only in their data.
func (p *devParts) code() string { return p.logicID + p.native }

func (p *devParts) build(ctx context.Context, v *lang.Version) error {
	if err := p.buildNative(ctx, v); err != nil {
		return err
	}
	if v.LogicID == p.logicID {
		return nil
	}
	logic, err := v.Logic(ctx)
	if err != nil {
		return err
	}
	if p.host == "" {
		host, err := v.Host(logic)
		path := filepath.Join(p.folder, "morph_devrt")
		if err == nil {
			err = p.link(ctx, host, toolchain.Host, DefaultLevel, path)
		}
		if err != nil {
			return err
		}
		p.host = path
	}
	// Optimizing would take most of the time between a save and its result.
	path := filepath.Join(p.folder, "logic.so")
	if err := p.link(ctx, logic, toolchain.Plugin, O0, path); err != nil {
		return err
	}
	if p.logicCode, err = os.ReadFile(path); err != nil {
		return err
	}
	p.logicID = v.LogicID
	return os.Remove(path)
}

func (p *devParts) link(ctx context.Context, m *nir.Module, role toolchain.Role, level Level, output string) error {
	job, err := p.jobFor(m, role, level, output)
	if err != nil {
		return err
	}
	return p.tools.Build(ctx, job)
}

func (p *devParts) jobFor(m *nir.Module, role toolchain.Role, level Level, output string) (toolchain.Job, error) {
	options := p.options
	options.Level, options.Verified = level, false
	job, err := p.job(m, p.backend, output, options)
	if job.Role = role; role == toolchain.Plugin {
		job.Bundles = nil
	}
	return job, err
}

// buildNative leaves the library alone unless it must not, since a new one starts with new static variables.
func (p *devParts) buildNative(ctx context.Context, v *lang.Version) error {
	if len(v.Native.Sources) == 0 {
		p.replace(&p.native, "")
		p.nativeID = ""
		return nil
	}
	if p.nativeID == v.NativeID+digestOfFiles(p.includes) {
		return nil
	}
	job, err := p.jobFor(nir.NewModule(), toolchain.Plugin, DefaultLevel, p.newName("native", v.NativeID))
	if err != nil {
		return err
	}
	job.Native = v.Native
	includes, err := p.tools.Includes(ctx, job)
	if err == nil {
		_, err = p.watcher.Add(includes...) // before they are read
	}
	id := v.NativeID + digestOfFiles(includes)
	if err == nil {
		err = p.tools.Build(ctx, job)
	}
	if err == nil {
		p.nativeID, p.includes = id, includes
		p.replace(&p.native, job.Output)
	}
	return err
}

func digestOfFiles(paths []string) string {
	var digests strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		fmt.Fprintf(&digests, "%x%t", sha256.Sum256(text), err == nil)
	}
	return digests.String()
}

// copyOfLogic returns a new file, since a process that opens one again gets the library that it has already.
func (p *devParts) copyOfLogic() (string, error) {
	p.replace(&p.logic, p.newName("logic", p.logicID))
	return p.logic, os.WriteFile(p.logic, p.logicCode, 0o600)
}

func (p *devParts) newName(kind, id string) string {
	p.made++
	hash := sha256.Sum256(fmt.Append(nil, id, p.made))
	return filepath.Join(p.folder, fmt.Sprintf("%s.%x.so", kind, hash[:8]))
}

// replace deletes the file that was there before. A process that has loaded it does not notice.
func (*devParts) replace(path *string, newer string) {
	if *path != "" {
		_ = os.Remove(*path) // at worst it goes with the folder
	}
	*path = newer
}
