package input_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"morphc": func() { os.Exit(driver.Main(os.Args[1:], driver.Config{Packages: morphs.Standard()})) },
	})
}

// onEveryBackEnd gives a test the means to start testdata/ask.mx.
func onEveryBackEnd(t *testing.T, test func(t *testing.T, command func() *exec.Cmd)) {
	const program = "testdata/ask.mx"
	t.Run("interp", func(t *testing.T) {
		test(t, func() *exec.Cmd { return exec.Command("morphc", "run", "--backend=interp", program) })
	})
	for backend, tools := range map[string][]string{"llvm": {"clang++-19", "clang++"}, "cpp": {"g++"}} {
		t.Run(backend, func(t *testing.T) {
			testtool.Find(t, tools...)
			built := filepath.Join(t.TempDir(), "ask")
			if out, err := exec.Command("morphc", "build", "--backend="+backend, "-o", built, program).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			test(t, func() *exec.Cmd { return exec.Command(built) })
		})
	}
}

// answers maps a question to the lines that are given to it, and their results.
var answers = map[string]map[string]string{
	"int": {
		" \t+12 \r": "12", "-9223372036854775808": "-9223372036854775808", "9223372036854775808": "0", "007": "7",
		"": "0", "1 2": "0", "1.0": "0", "0x1": "0", "1_0": "0", "+-1": "0", "-": "0", "1\x00": "0",
	},
	"bounded": {"1": "1", "9": "9", "0": "1", "10": "9", "x": "0", "": "0"},
	"default": {"5": "5", "0": "-4", "10": "-4", "x": "-4", " ": "-4"},
	"float":   {"16777217": "16777216.0", "1.00000005960464477539063": "1.0000001", "1e39": "1e+30", "-0": "-0.0"},
	"double": {
		"+2.5E-7": "2.5e-07", "-1": "-0.1", "1e999": "inf", "1e-999": "0.0",
		"inf": "0.0", "nan": "0.0", ".5": "0.0", "5.": "0.0", "1e": "0.0", "0x1p1": "0.0",
	},
	"bool":    {"TRUE": "true", "t": "true", " Yes ": "true", "y": "true", "oN": "true", "1": "true", "2": "false", "yeſ": "false"},
	"yes":     {"False": "false", "f": "false", "no": "false", "N": "false", "off": "false", "0": "false", "": "true", "no n": "true"},
	"enum":    {"suITE": "Suite", "1": "Cabin", "+2": "Suite", "3": "Deck", "-1": "Deck", "Cab": "Deck", "Cabin Suite": "Deck"},
	"string":  {" as is \t": " as is \t", "": "", "crlf\r": "crlf", "a\x00\xff": "a\x00\xff", strings.Repeat("x", 200_000): strings.Repeat("x", 200_000)},
	"name":    {"": "nobody", " ": " "},
	"secret":  {"word": "word"},
	"patient": {"late": "late"},
}

func converse(t *testing.T, cmd *exec.Cmd, input string) string {
	t.Helper()
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.TrimPrefix(string(out), "ready\n")
}

func TestInputFromAPipe(t *testing.T) {
	onEveryBackEnd(t, func(t *testing.T, command func() *exec.Cmd) {
		t.Run("each trail takes one line", func(t *testing.T) { checkAnswers(t, command()) })
		t.Run("a timeout keeps a partial line", func(t *testing.T) { checkTimeout(t, command()) })
		for input, want := range map[string]string{
			"bounded\n":        "? [0]\n",
			"default\n":        "? [-4]\n",
			"name\n":           "? [nobody]\n",
			"int\n42":          "? [42]\n",
			"inverted\nint\n3": "invalid argument\n? [3]\n",
		} {
			if got := converse(t, command(), input); got != want {
				t.Errorf("%q gives %q, want %q", input, got, want)
			}
		}
	})
}

func checkAnswers(t *testing.T, cmd *exec.Cmd) {
	var input, want []string
	for question, results := range answers {
		for line, result := range results {
			input, want = append(input, question+"\n"+line+"\n"), append(want, "? ["+result+"]")
		}
	}
	got := strings.Split(converse(t, cmd, strings.Join(input, "")), "\n")
	if len(got) != len(want)+1 {
		t.Fatalf("%d lines for %d questions", len(got)-1, len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("%.60q gives %.60q, want %.60q", input[i], got[i], want[i])
		}
	}
}

func checkTimeout(t *testing.T, cmd *exec.Cmd) {
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(out)
	for _, step := range [][2]string{{"", "ready"}, {"now\n", "? []"}, {"now\nhere\n", "? [here]"}, {"quick\nin", "? [-1]"}, {"t\n8\n", "? [8]"}} {
		if _, err := io.WriteString(in, step[0]); err != nil || !lines.Scan() || lines.Text() != step[1] {
			t.Errorf("%q gives %q, want %q (%v)", step[0], lines.Text(), step[1], err)
			break
		}
	}
	_ = in.Close()
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestLinksAreChecked(t *testing.T) {
	compiler, err := driver.New(driver.Config{Packages: morphs.Standard()})
	if err != nil {
		t.Fatal(err)
	}
	for trail, want := range map[string]string{
		`Input<int>("").Min(1)` + "\n.Min(2)":             "already has a Min",
		`Input<int>("").Max(1)` + "\n.Max(2)":             "already has a Max",
		`Input<int>("").Default(1)` + "\n.Default(2)":     "already has a Default",
		`Input<int>("").TimeoutMs(1)` + "\n.TimeoutMs(2)": "already has a TimeoutMs",
		`Input("").Secret()` + "\n.Secret()":              "already has a Secret",
		`Input("")` + "\n" + `.Min("a")`:                  "Min needs an Input of a number",
		`Input<bool>("")` + "\n.Max(true)":                "Max needs an Input of a number",
		`Input<int>("")` + "\n.Secret()":                  "only an Input of a string can be Secret",
	} {
		_, err := compiler.Check(t.Context(), driver.Input{Path: "a.mx", Text: []byte("Init { Print(" + trail + "); }")})
		if err == nil || !strings.HasPrefix(err.Error(), "a.mx:2:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q on line 2", trail, err, want)
		}
	}
}

func TestOnlyAProgramWithInputLinksItsCode(t *testing.T) {
	testtool.Find(t, "g++")
	for call, want := range map[string]bool{`Input("")`: true, "IO.ReadLine()": false} {
		program := filepath.Join(t.TempDir(), "a")
		if err := os.WriteFile(program+".mx", []byte("Init { Print("+call+"); }"), 0o666); err != nil {
			t.Fatal(err)
		}
		if out, err := exec.Command("morphc", "build", "--backend=cpp", "-o", program, program+".mx").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		symbols, err := exec.Command(testtool.Find(t, "nm"), program).Output()
		if got := strings.Contains(string(symbols), "morph_io_"); err != nil || got != want {
			t.Errorf("%s: input code is linked: %v (%v)", call, got, err)
		}
	}
}
