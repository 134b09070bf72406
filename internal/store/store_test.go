package store_test

import (
	"testing"

	"saltgate/internal/store/storetest"
)

func TestWritesRunWithoutJIT(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	s.Check(s.Exec(`alter table config add constraint without_jit check (current_setting('jit') = 'off') not valid`))
	s.Payer(1)
}
