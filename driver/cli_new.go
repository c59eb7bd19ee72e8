package driver

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/morphc/morphc/driver/internal/scaffold"
)

func (c *cli) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new",
		Short: "Write a working start for a package of your own",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return usagef("say what to write: new morph NAME") },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "morph NAME",
		Short: "Write a package, its compiler and its test into the new folder NAME",
		Args:  cobra.ExactArgs(1),
		RunE: c.action(func(ctx context.Context, args []string) error {
			plan, err := scaffold.New(args[0], scaffold.Origin{Release: release(), Checkout: scaffold.Checkout()}, c.Packages)
			if err != nil {
				return &UsageError{err.Error()}
			}
			next, err := plan.Write()
			if err != nil {
				return err
			}
			return c.write(ctx, "", fmt.Appendf(nil, "Wrote %s. Next:\n%s", args[0], next))
		}),
	})
	return cmd
}
