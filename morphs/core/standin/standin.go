// Package standin has the Go functions that stand in for the native runtime
// when a program runs in the interpreter. They behave as the C++ does, except
// that a task runs to its end as it starts, and a parallel loop in order.
package standin

import (
	"encoding/binary"
	"math"

	"github.com/morphc/morphc/morphs/core/standin/internal/precise"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

// Functions returns the stand-ins by native symbol.
func Functions() map[string]interp.HostFunc {
	return map[string]interp.HostFunc{
		"morph_exit":          exit,
		"morph_arg_count":     argCount,
		"morph_arg":           arg,
		"morph_c_length":      cLength,
		"morph_compare_bytes": compareBytes,
		"morph_find_bytes":    findBytes,
		"morph_thread_state":  threadState,
		"morph_set_site":      setSite,

		"morph_print_write": printWrite,
		"morph_stdin_line":  stdinLine,

		"morph_show_int":    showInt,
		"morph_show_double": showDouble,
		"morph_show_string": showString,
		"morph_show_fail":   showFail,

		"morph_text_shortest": textShortest,
		"morph_text_fixed":    textFixed,
		"morph_text_parse":    textParse,

		"morph_math_cbrt":  unary(precise.Cbrt),
		"morph_math_sin":   unary(precise.Sin),
		"morph_math_cos":   unary(precise.Cos),
		"morph_math_tan":   unary(precise.Tan),
		"morph_math_asin":  unary(precise.Asin),
		"morph_math_acos":  unary(precise.Acos),
		"morph_math_atan":  unary(precise.Atan),
		"morph_math_exp":   unary(precise.Exp),
		"morph_math_log":   unary(precise.Log),
		"morph_math_pow":   dyadic(precise.Pow),
		"morph_math_atan2": dyadic(precise.Atan2),

		"morph_time_now":     timeNow,
		"morph_time_elapsed": timeElapsed,
		"morph_time_sleep":   timeSleep,

		"morph_file_read":   fileRead,
		"morph_file_write":  fileWrite,
		"morph_file_exists": fileExists,
		"morph_file_delete": fileDelete,

		"morph_task_start":    taskStart,
		"morph_task_join":     nothingToWaitFor,
		"morph_task_join_all": nothingToWaitFor,
		"morph_parallel_for":  parallelFor,
		"morph_lock":          nothingToWaitFor,
		"morph_unlock":        nothingToWaitFor,

		"morph_io_read_int":    readInt,
		"morph_io_read_float":  readFloat,
		"morph_io_read_double": readDouble,
		"morph_io_read_bool":   readBool,
		"morph_io_read_enum":   readEnum,
		"morph_io_read_string": readString,
	}
}

func unary(f func(float64) float64) interp.HostFunc {
	return func(_ *interp.Machine, args []uint64) (uint64, error) {
		return math.Float64bits(f(math.Float64frombits(args[0]))), nil
	}
}

func dyadic(f func(x, y float64) float64) interp.HostFunc {
	return func(_ *interp.Machine, args []uint64) (uint64, error) {
		return math.Float64bits(f(math.Float64frombits(args[0]), math.Float64frombits(args[1]))), nil
	}
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// view returns the program's own bytes. An empty string may have any address.
func view(m *interp.Machine, address, size uint64) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	return m.Bytes(address, int64(size))
}

// put copies text to an address, and returns its length.
func put[Text string | []byte](m *interp.Machine, address uint64, text Text) (uint64, error) {
	room, err := view(m, address, uint64(len(text)))
	return uint64(copy(room, text)), err
}

// newText returns the address of a collected copy of text.
func newText[Text string | []byte](m *interp.Machine, text Text) (uint64, error) {
	address, err := m.Alloc(int64(len(text)), nir.NoScan)
	if err == nil {
		_, err = put(m, address, text)
	}
	return address, err
}

// putWords stores 64-bit words, such as the address and length of a string.
func putWords(m *interp.Machine, address uint64, words ...uint64) error {
	room, err := m.Bytes(address, int64(8*len(words)))
	if err != nil {
		return err
	}
	for i, word := range words {
		binary.LittleEndian.PutUint64(room[8*i:], word)
	}
	return nil
}

// putString stores a string that is a collected copy of text.
func putString[Text string | []byte](m *interp.Machine, address uint64, text Text) error {
	data, err := newText(m, text)
	if err != nil {
		return err
	}
	return putWords(m, address, data, uint64(len(text)))
}
