//go:build !unix

package toolchain

import "context"

// lock holds nothing here. Concurrent builds may then make one entry twice, which is safe.
func lock(context.Context, string) (unlock func(), err error) { return func() {}, nil }

// checkWritable leaves it to the first write to find out.
func checkWritable(string) error { return nil }
