package catalog

import (
	"log/slog"
	"testing"
	"time"

	"saltgate/internal/infer"
	"saltgate/internal/store/storetest"
	"saltgate/internal/tenant"
	"saltgate/test/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestFreshSnapshotHasEveryChangeAndOldOnesStayAsTheyWere(t *testing.T) {
	s := storetest.New(t)
	payer := s.Payer(0)
	newKey := func() (tenant.Key, tenant.Hash) {
		hash := tenant.HashToken(tenant.NewAPIKey())
		key, err := s.CreateKey(t.Context(), "test", tenant.Key{TenantID: payer.Tenant.ID, BudgetReset: tenant.NeverReset}, hash)
		s.Check(err)
		return key, hash
	}
	revoked, revokedHash := newKey()
	_, keptHash := newKey()
	c, err := Load(t.Context(), s.Store, slog.New(slog.DiscardHandler))
	s.Check(err)
	go c.Run(t.Context())
	before := c.Current()

	_, addedHash := newKey()
	_, err = s.RevokeKey(t.Context(), "test", revoked.ID)
	s.Check(err)
	after := c.Fresh(t.Context())

	accepts := func(snapshot *Snapshot, hash tenant.Hash) bool {
		_, refusal := snapshot.Caller(hash, tenant.ScopeChat, time.Now())
		return refusal == nil || refusal.Code != infer.InvalidAPIKey
	}
	if !accepts(before, revokedHash) || accepts(before, addedHash) {
		t.Error("the old snapshot has changed")
	}
	if accepts(after, revokedHash) || !accepts(after, addedHash) {
		t.Error("the fresh snapshot lacks a change")
	}
	if before.keys.get(keptHash) != after.keys.get(keptHash) {
		t.Error("a key that did not change was loaded again")
	}
	if c.Fresh(t.Context()) != after {
		t.Error("a new snapshot was made although nothing changed")
	}
}
