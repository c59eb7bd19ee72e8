package host

// Scalar returns the passes over values, branches and loops, by component class.
func Scalar() map[string]any {
	return map[string]any{}
}
