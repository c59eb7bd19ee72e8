//go:build !linux

package watch

import "errors"

type notifier struct{ events chan event }

var errNeedsLinux = errors.New("watching files needs Linux")

func newNotifier() (*notifier, error)       { return nil, errNeedsLinux }
func (*notifier) close()                    {}
func (*notifier) watch(string) (int, error) { return 0, errNeedsLinux }
