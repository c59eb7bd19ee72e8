package standin

import "github.com/morphc/morphc/nir/interp"

// taskStart runs the task to its end. Like a thread, the task has an error state of its own.
func taskStart(m *interp.Machine, args []uint64) (uint64, error) {
	code, argument := args[0], args[1]
	address, err := threadState(m, nil)
	if err != nil {
		return 0, err
	}
	// The handle is no use once the task has ended, so it can hold the outer state meanwhile.
	handle, err := m.Alloc(errorStateSize, 0)
	if err != nil {
		return 0, err
	}
	state, outer, err := viewBoth(m, address, errorStateSize, handle, errorStateSize)
	if err != nil {
		return 0, err
	}
	copy(outer, state)
	clear(state)
	_, err = m.CallAddress(code, argument)
	copy(state, outer)
	clear(outer)
	return handle, err
}

// parallelFor makes the whole range one chunk, which stops at its first failure.
func parallelFor(m *interp.Machine, args []uint64) (uint64, error) {
	lo, hi, code, argument := args[0], args[1], args[2], args[3]
	if int64(lo) >= int64(hi) {
		return 0, nil
	}
	_, err := m.CallAddress(code, argument, lo, hi)
	return 0, err
}

// nothingToWaitFor joins a task or takes the lock: every task that has started
// has ended, or is waiting for the caller to end.
func nothingToWaitFor(*interp.Machine, []uint64) (uint64, error) { return 0, nil }
