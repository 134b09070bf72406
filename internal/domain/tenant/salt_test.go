package tenant

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"
)

func secretOf(t *testing.T, letter string) MasterSecret {
	t.Helper()
	secret, err := NewMasterSecret([]byte(strings.Repeat(letter, MinSecretBytes)))
	if err != nil {
		t.Fatal(err)
	}
	return secret
}

// A change here would split every cache between the old and the new gateways of an upgrade.
// The value comes from Python's hmac module.
func TestSaltIsTheSameInEveryRelease(t *testing.T) {
	const want = "608cf5cdadf57462267f5873fa352d3d45176d0dc298ffc70126781cc1aa954b"
	if got := secretOf(t, "a").Salt(&TrustGroup{TenantID: "acme", ID: "tg_1", Generation: 1}).Reveal(); got != want {
		t.Errorf("the salt is %s, want %s", got, want)
	}
}

func TestEveryInputChangesTheSalt(t *testing.T) {
	seen := map[string]bool{}
	for _, secret := range []MasterSecret{secretOf(t, "a"), secretOf(t, "b")} {
		for _, group := range []TrustGroup{{"c", "ab", 1}, {"bc", "a", 1}, {"c", "ab", 2}, {"d", "ab", 1}, {"c", "ax", 1}} {
			seen[secret.Salt(&group).Reveal()] = true
		}
	}
	if len(seen) != 10 {
		t.Errorf("10 inputs gave %d salts", len(seen))
	}
}

func TestSecretsDoNotPrint(t *testing.T) {
	secret := secretOf(t, "a")
	salt := secret.Salt(new(TrustGroup))
	type hidden struct {
		salt   Salt
		secret MasterSecret
	}
	var printed bytes.Buffer
	for _, value := range []any{salt, &salt, secret, hidden{salt, secret}, struct{ Salt Salt }{salt}} {
		fmt.Fprintf(&printed, "%v %+[1]v %#[1]v\n", value)
		_ = json.NewEncoder(&printed).Encode(value)
		slog.New(slog.NewTextHandler(&printed, nil)).Info("", "value", value)
	}
	if text := printed.String(); strings.Contains(text, salt.Reveal()) || !strings.Contains(text, "[redacted]") {
		t.Errorf("printed:\n%s", text)
	}
}

func TestShortSecretIsRefused(t *testing.T) {
	if _, err := NewMasterSecret(make([]byte, MinSecretBytes-1)); err == nil {
		t.Error("31 bytes were accepted")
	}
}
