package gpu

import (
	"fmt"
	"strings"

	"github.com/morphc/morphc/morphs/gpu/internal/scope"
	"github.com/morphc/morphc/sdk/trail"
)

const selectorForms = "write (prefer: discrete), (force: integrated), or (policy: GPUPolicy.Force, mode: GPUMode.Discrete)"

var (
	policies = map[string]scope.Policy{"prefer": scope.Prefer, "force": scope.Force}
	modes    = map[string]scope.Mode{"discrete": scope.Discrete, "integrated": scope.Integrated}
)

// readSelector reads the arguments of a block. A short form gives both the policy, as its key, and the mode.
func readSelector(args []trail.FormArg) (s scope.Selector, err error) {
	var policyFrom, modeFrom *trail.FormArg
	for i := range args {
		arg := &args[i]
		key := strings.ToLower(arg.Label)
		policy, short := policies[key]
		givesPolicy, givesMode := short || key == "policy", short || key == "mode" || key == "target"
		switch {
		case key == "":
			return s, refuse(arg, "an argument of a gpu block needs a key")
		case !givesPolicy && !givesMode:
			return s, refuse(arg, "a gpu block has no key '%s'", arg.Label)
		case givesPolicy && policyFrom != nil:
			return s, clash(policyFrom, arg)
		case givesMode && modeFrom != nil:
			return s, clash(modeFrom, arg)
		case givesMode:
			modeFrom = arg
			s.Mode, err = lookUp(modes, arg, "gpumode.", "a mode is Discrete or Integrated")
		default:
			policy, err = lookUp(policies, arg, "gpupolicy.", "a policy is Prefer or Force")
		}
		if err != nil {
			return s, err
		}
		if givesPolicy {
			policyFrom, s.Policy = arg, policy
		}
	}
	if policyFrom != nil && modeFrom == nil {
		return s, refuse(policyFrom, "a policy needs a mode")
	}
	return s, nil
}

// lookUp finds the word of an argument, which may have a qualifier.
func lookUp[V any](words map[string]V, arg *trail.FormArg, qualifier, choices string) (V, error) {
	value, known := words[strings.TrimPrefix(strings.ToLower(arg.Word), qualifier)]
	if !known {
		return value, refuse(arg, "unknown value for '%s': %s", arg.Label, choices)
	}
	return value, nil
}

func clash(first, second *trail.FormArg) error {
	if strings.EqualFold(first.Label, second.Label) {
		return refuse(second, "the key '%s' is repeated", second.Label)
	}
	return refuse(second, "'%s' cannot be given together with '%s'", second.Label, first.Label)
}

func refuse(arg *trail.FormArg, format string, args ...any) error {
	return &trail.Error{Span: arg.Span, Message: fmt.Sprintf(format, args...), Hint: selectorForms}
}
