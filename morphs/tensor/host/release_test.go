package host_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/morphc/morphc/morphs/tensor/host"
	"github.com/morphc/morphc/passes/passtest"
)

// In each body FREE marks where a release belongs.
func TestEarlyRelease(t *testing.T) {
	const loop = "%first = f32 relu(%a); jump head(%first); head(%x: ptr):; %done = eq %b, null; br %done, out, body; body:; "
	for name, body := range map[string]string{
		"after the last use": "%x = f32 relu(%a); %y = f32 mul(%x, %x); %z = f32 add(%x, %y); FREE(%x); FREE(%y); ret %z",
		"never used":         "%x = f32 relu(%a); FREE(%x); ret %a",
		"on the way on":      "%x = f32 relu(%a) to on unwind bad; on:; %y = f32 relu(%x) to out unwind bad; out:; FREE(%x); ret %y; bad:; unwind",
		"after its handler": "%x = f32 relu(%a); %y = f32 relu(%x); call @print(%y); %z = f32 relu(%b) to out unwind bad; " +
			"out:; FREE(%x); ret %z; bad:; %w = f32 relu(%x); FREE(%x); ret %w",
		"updated in a loop":     loop + "%y = f32 relu(%x); FREE(%x); jump head(%y); out:; %z = f32 relu(%x); FREE(%x); ret %z",
		"overwritten in a loop": loop + "FREE(%x); %y = f32 relu(%a); jump head(%y); out:; %z = f32 relu(%x); FREE(%x); ret %z",
		"needed in later turns": loop + "%y = f32 add(%x, %first); jump head(%y); out:; ret %a",
		"another name is left":  loop + "%y = f32 relu(%x); jump head(%y); out:; %z = f32 relu(%first); FREE(%first); ret %z",
		"returned by a name":    loop + "%y = f32 relu(%x); jump head(%y); out:; ret %x",
		"it may be a parameter": loop + "%y = f32 relu(%x); FREE(%y); jump head(%a); out:; ret %a",
		"passed to a function":  "%x = f32 relu(%a); call @print(%x); %y = f32 relu(%x); ret %y",
		"stored":                "%x = f32 relu(%a); store %c, %x; %y = f32 relu(%x); ret %y",
		"selected":              "%x = f32 relu(%a); %no = eq %b, null; %y = select %no, %x, %b; ret %y",
	} {
		t.Run(name, func(t *testing.T) {
			body = "\n" + strings.ReplaceAll(body, "; ", "\n")
			got := passtest.RunPass(t, host.EarlyRelease{}, module(regexp.MustCompile(`FREE.*`).ReplaceAllString(body, "")))
			want := passtest.RunPass(t, host.EarlyRelease{}, module(strings.ReplaceAll(body, "FREE", "op tensor.release")))
			want.WantUnchanged()
			_, code, _ := strings.Cut(want.Text, "func @f")
			got.Want(code)
		})
	}
}
