package tenant

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Hash is all that is stored of an API key or an administrator's token. Both are random and long,
// so a fast hash is enough.
type Hash [sha256.Size]byte

// HashToken hashes an API key or an administrator's token.
func HashToken(token string) Hash { return sha256.Sum256([]byte(token)) }

// ParseHash reads a hash in hexadecimal. Any other text gives the zero Hash, which is no key's.
func ParseHash(text string) Hash {
	if decoded, err := hex.DecodeString(text); err == nil && len(decoded) == sha256.Size {
		return Hash(decoded)
	}
	return Hash{}
}

// NewAPIKey mints the secret of a key.
func NewAPIKey() string { return "sg-" + rand.Text() + rand.Text() }

// NewAdminToken mints an administrator's token.
func NewAdminToken() string { return "sga-" + rand.Text() + rand.Text() }

// NewID mints a public identifier, such as "key_3k7wq2m5xh4bdz6a".
func NewID(prefix string) string { return prefix + "_" + strings.ToLower(rand.Text()[:16]) }

// NewSessionToken returns the secret of a sign-in to the console.
func NewSessionToken() string { return "sgs-" + rand.Text() + rand.Text() }
