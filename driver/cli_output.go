package driver

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/morphc/morphc/driver/internal/outfile"
	"github.com/morphc/morphc/sdk/lang"
)

// checkOutputs makes sure that the outputs on the command line replace neither each other nor an input.
func (c *cli) checkOutputs() error {
	outputs := slices.DeleteFunc([]string{c.output, c.reportPath, c.headerPath}, func(path string) bool { return path == "" || path == stdinPath })
	for i, output := range outputs {
		if slices.ContainsFunc(outputs[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(output) }) {
			return usagef("two outputs cannot both be %s", output)
		}
	}
	return c.protectInputs(outputs)
}

func (c *cli) protectInputs(outputs []string) error {
	var inputs []string
	for _, file := range c.program.Files.Files() {
		inputs = append(inputs, file.Name())
	}
	if isPipelineFile(c.options.Pipeline) {
		inputs = append(inputs, c.options.Pipeline)
	}
	bySize := map[int64][]string{} // so that a folder of outputs is not compared with each of its inputs
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil {
			bySize[info.Size()] = append(bySize[info.Size()], input)
		}
	}
	for _, output := range outputs {
		target, err := os.Stat(output)
		if err != nil || !target.Mode().IsRegular() {
			continue
		}
		for _, input := range bySize[target.Size()] {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
				return usagef("writing %s would overwrite the input %s", output, input)
			}
		}
	}
	return nil
}

// write puts a whole result in a file or, for no path, on stdout.
func (c *cli) write(ctx context.Context, path string, data []byte) error {
	return outfile.Together(func(files *outfile.Set) error { return c.writeInto(ctx, files, path, data) })
}

// writeInto is write for a part of a result. Stdout cannot wait for the other parts, so it must come last.
func (c *cli) writeInto(ctx context.Context, files *outfile.Set, path string, data []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if !c.isStdout(path) {
		return files.Write(path, data)
	}
	if _, err := c.Stdout.Write(data); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}

// writeAll writes the files that a language has named, and if asked the folders that they are in.
func (c *cli) writeAll(ctx context.Context, outputs []lang.Output, makeFolders bool) error {
	paths := make([]string, len(outputs))
	for i, output := range outputs {
		paths[i] = output.Path
	}
	if err := c.protectInputs(paths); err != nil {
		return err
	}
	return outfile.Together(func(files *outfile.Set) error {
		for _, output := range outputs {
			if makeFolders {
				if err := os.MkdirAll(filepath.Dir(output.Path), 0o777); err != nil {
					return fmt.Errorf("cannot write %s: %w", output.Path, err)
				}
			}
			if err := c.writeInto(ctx, files, output.Path, output.Data); err != nil {
				return err
			}
		}
		return nil
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isDevice is true of a pipe too.
func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// isStdout also knows /dev/stdout. If that leads to a file, the shell holds it
// open, perhaps to append, and it must not be replaced.
func (c *cli) isStdout(path string) bool {
	if path == "" || path == stdinPath {
		return true
	}
	file, ok := c.Stdout.(*os.File)
	if !ok {
		return false
	}
	stdout, err := file.Stat()
	if err != nil {
		return false
	}
	target, err := os.Stat(path)
	return err == nil && os.SameFile(stdout, target)
}
