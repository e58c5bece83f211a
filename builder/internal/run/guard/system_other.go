//go:build !linux && !darwin

package guard

import (
	"errors"
	"os/exec"
)

// This system has no guard, as the trial finds out.

func (limits) start(*exec.Cmd) error { return errors.ErrUnsupported }

func (trial) attempt() (refused bool) { return false }
