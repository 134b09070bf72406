package signin

import "testing"

func TestOneHostHasOneOrigin(t *testing.T) {
	for remoteAddr, want := range map[string]string{
		"192.0.2.1:1234":            "192.0.2.1",
		"[::ffff:192.0.2.1]:80":     "192.0.2.1",
		"[2001:db8:1:2:3:4:5:6]:80": "2001:db8:1:2::/64",
		"[fe80::1%eth0]:80":         "fe80::/64",
	} {
		if got := Origin(remoteAddr); got != want {
			t.Errorf("%s is from %s", remoteAddr, got)
		}
	}
}
