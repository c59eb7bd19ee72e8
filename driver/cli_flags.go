package driver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// flags are the values of the command line's flags.
type flags struct {
	options     Options
	diagnostics string
	lang        string
	level       string
	backend     string
	emit        string
	output      string
	reportPath  string
	headerPath  string
	llvmOpt     bool
	timePasses  bool
	bisect      uint
}

var levelNames = []string{"0", "1", "2"}

// choiceFlag is a flag that takes one of some words.
type choiceFlag struct {
	value   *string
	choices []string
}

func (f *choiceFlag) String() string { return *f.value }
func (f *choiceFlag) Type() string   { return strings.Join(f.choices, "|") }

func (f *choiceFlag) Set(word string) error {
	if !slices.Contains(f.choices, word) {
		return fmt.Errorf("it must be one of %s", strings.Join(f.choices, ", "))
	}
	*f.value = word
	return nil
}

func (f *flags) addLanguage(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.lang, "lang", "", "the input's `language`, if its extension does not tell")
}

func (f *flags) addOptimizer(cmd *cobra.Command) {
	set, debugging := cmd.Flags(), &f.options.PassOptions
	set.VarP(&choiceFlag{&f.level, levelNames}, "optimize", "O", "the pipeline and the native compiler's level (default 2)")
	set.StringVar(&f.options.Pipeline, "pipeline", "", "run the pipeline of this `NAME`, or the default of a .toml file")
	set.StringSliceVar(&f.options.Passes, "passes", nil, "run just the passes with these `IDs`, separated by commas")
	cmd.MarkFlagsMutuallyExclusive("pipeline", "passes")
	set.BoolVar(&debugging.VerifyEach, "verify-each", false, "verify the NIR after each pass")
	set.StringSliceVar(&debugging.PrintAfter, "print-after", nil, "print the NIR after the passes with these `IDs`, or after all")
	set.BoolVar(&f.timePasses, "time-passes", false, "print the time that each pass took")
	set.BoolVar(&debugging.Remarks, "remarks", false, "say at source lines what the passes did, and why not")
	set.UintVar(&f.bisect, "bisect", 0, "run only the first `N` steps of the pipeline")
	set.StringVar(&f.reportPath, "report", "", "write a page with the NIR after each pass to `FILE.html`")
}

func (f *flags) addCodegen(cmd *cobra.Command) {
	set := cmd.Flags()
	set.BoolVar(&f.llvmOpt, "llvm-opt", true, "let LLVM optimize too; with =false it only generates code")
	set.StringVar(&f.options.Target, "target", "", "the target's `triple` (default: this machine)")
	set.StringVar(&f.options.CPU, "cpu", "", "the processor's `NAME`, or native (default: the architecture's baseline)")
	set.BoolVarP(&f.options.Debug, "debug", "g", false, "keep source lines for debuggers and profilers")
}

func (f *flags) addLinker(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.options.Libs, "library", "l", nil, "link the native library `NAME`")
	cmd.Flags().StringArrayVarP(&f.options.LibDirs, "library-path", "L", nil, "look for native libraries in `DIR`")
}

// finish completes the options once the command line has been parsed.
func (f *flags) finish(cmd *cobra.Command) {
	if f.level != "" {
		f.options.Level = O0 + Level(slices.Index(levelNames, f.level))
	}
	f.options.CodegenOnly = !f.llvmOpt
	f.options.Verified = true // every command gets its module from Program.Lower
	if cmd.Flags().Changed("bisect") {
		f.options.PassOptions.Bisect = new(int(min(f.bisect, 1<<31-1)))
	}
}
