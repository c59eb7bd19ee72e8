// Package host runs the program that `morphc dev` keeps open, and sends it new versions.
// lang.Reloadable describes what passes between them.
package host

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"time"
)

// Patience is how long a host has to answer, before it is taken to be stuck.
const Patience = 10 * time.Second

// Why a version is not running.
var (
	ErrRefused = errors.New("the host has kept the version before")
	ErrStuck   = errors.New("the host does not answer")
	ErrEnded   = errors.New("the host has ended")
)

// Host is a running host.
type Host struct {
	// Life ends when the process has.
	Life context.Context

	cmd     *exec.Cmd
	socket  *os.File
	answers chan byte
	owed    int // how many versions it has yet to answer
}

// Start starts a command. Its socket is one of a pair, which has no name, so no other process can reach it.
func Start(cmd *exec.Cmd) (*Host, error) {
	socket, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	cmd.ExtraFiles = append(cmd.ExtraFiles, theirs)
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	life, end := context.WithCancel(context.Background())
	h := &Host{Life: life, cmd: cmd, socket: socket, answers: make(chan byte)}
	go func() {
		_ = cmd.Wait() // its state says how it ended
		_ = socket.Close()
		end()
	}()
	go h.listen()
	return h, nil
}

func (h *Host) listen() {
	for answer := make([]byte, 1); ; {
		if _, err := h.socket.Read(answer); err != nil {
			return
		}
		select {
		case h.answers <- answer[0]:
		case <-h.Life.Done():
		}
	}
}

// Send returns when a version is on the screen, or else says why it is not.
func (h *Host) Send(ctx context.Context, fields ...[]byte) error {
	message := binary.LittleEndian.AppendUint32(nil, uint32(len(fields)))
	for _, field := range fields {
		message = append(binary.LittleEndian.AppendUint32(message, uint32(len(field))), field...)
	}
	// If this fails the host has ended or is stuck, which the wait finds out.
	_ = h.socket.SetWriteDeadline(time.Now().Add(Patience))
	_, _ = h.socket.Write(message)
	h.owed++
	select {
	case answer := <-h.answers:
		if h.owed--; answer != 0 {
			return ErrRefused
		}
		return nil
	case <-time.After(Patience):
		return ErrStuck
	case <-h.Life.Done():
		return ErrEnded
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Stuck reports whether the host still owes the answer for which [Host.Send] stopped waiting.
func (h *Host) Stuck() bool {
	select {
	case <-h.answers:
		h.owed--
	default:
	}
	return h.owed > 0
}

// State says how the host ended, once its life is over.
func (h *Host) State() *os.ProcessState { return h.cmd.ProcessState }

// Kill ends the host, if it has not ended, and waits for that.
func (h *Host) Kill() {
	_ = h.cmd.Process.Kill()
	<-h.Life.Done()
}
