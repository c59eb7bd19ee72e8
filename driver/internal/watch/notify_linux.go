package watch

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// notifier is inotify. The portable libraries do not say when a file is closed, which is how a
// whole save is told from half of one without waiting.
type notifier struct {
	descriptor int
	file       *os.File
	events     chan event
	closed     chan struct{}
}

const (
	finishing = unix.IN_CLOSE_WRITE | unix.IN_MOVED_TO
	changing  = unix.IN_CREATE | unix.IN_MODIFY | unix.IN_DELETE | unix.IN_MOVED_FROM | unix.IN_DELETE_SELF | unix.IN_MOVE_SELF
)

func newNotifier() (*notifier, error) {
	descriptor, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	n := &notifier{descriptor, os.NewFile(uintptr(descriptor), "inotify"), make(chan event, 1024), make(chan struct{})}
	go n.read()
	return n, nil
}

func (n *notifier) close() {
	close(n.closed)
	_ = n.file.Close() // nothing was written
}

func (n *notifier) watch(folder string) (int, error) {
	number, err := unix.InotifyAddWatch(n.descriptor, folder, finishing|changing|unix.IN_ATTRIB|unix.IN_ONLYDIR)
	if errors.Is(err, unix.ENOSPC) {
		err = errors.New("the system's limit fs.inotify.max_user_watches has been reached")
	}
	if err != nil {
		return 0, fmt.Errorf("cannot watch %s: %w", folder, err)
	}
	return number, nil
}

func (n *notifier) read() {
	buffer := make([]byte, 64<<10)
	for {
		size, err := n.file.Read(buffer)
		if err != nil {
			return
		}
		for rest := buffer[:size]; len(rest) > 0; {
			var header unix.InotifyEvent
			_, _ = binary.Decode(rest, binary.NativeEndian, &header) // a read gives whole events
			end := unix.SizeofInotifyEvent + int(header.Len)
			name := string(bytes.TrimRight(rest[unix.SizeofInotifyEvent:end], "\x00"))
			rest = rest[end:]
			e := event{entry{int(header.Wd), name}, unfinished, time.Now()}
			switch {
			case header.Mask&finishing != 0:
				e.stage = finished
			case header.Mask&unix.IN_ATTRIB == 0:
			case name == "":
				continue
			default:
				e.stage = touched
			}
			select {
			case n.events <- e:
			case <-n.closed:
				return
			}
		}
	}
}
