// Package interp runs NIR.
package interp

import (
	"context"
	"errors"

	"github.com/morphc/morphc/nir"
)

// Machine runs one module.
type Machine struct{}

func New(*nir.Module, Config) (*Machine, error) { return nil, errors.ErrUnsupported }
func (*Machine) Call(context.Context, *nir.Func, ...uint64) ([]uint64, error) {
	return nil, errors.ErrUnsupported
}
func (*Machine) Run(context.Context) (int, error)                { return 0, errors.ErrUnsupported }
func (*Machine) CallAddress(uint64, ...uint64) ([]uint64, error) { return nil, errors.ErrUnsupported }
func (*Machine) Bytes(uint64, int64) ([]byte, error)             { return nil, errors.ErrUnsupported }
func (*Machine) CString(uint64) ([]byte, error)                  { return nil, errors.ErrUnsupported }
func (*Machine) Alloc(int64, nir.Flags) (uint64, error)          { return 0, errors.ErrUnsupported }
func (*Machine) Address(nir.Symbol) uint64                       { return 0 }
func (*Machine) Module() *nir.Module                             { return nil }
func (*Machine) Pin(uint64)                                      {}
func (*Machine) Context() context.Context                        { return nil }
func (*Machine) Config() Config                                  { return Config{} }
func (*Machine) State(any, func() any) any                       { return nil }
func (*Machine) AtExit(func())                                   {}
func (*Machine) Reload(*nir.Module) error                        { return errors.ErrUnsupported }
