// Package gateway_test drives the built binary's inference API against fake engines.
//
// A system takes a while to start, so each topic has one, and its promises are subtests that take turns on it.
package gateway_test

import (
	"testing"

	"saltgate/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
