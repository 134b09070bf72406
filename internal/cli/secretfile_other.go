//go:build !linux

package cli

// hideMemory has nothing to add here to the limit on core dumps.
func hideMemory() error { return nil }
