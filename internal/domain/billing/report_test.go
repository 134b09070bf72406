package billing

import "testing"

func TestPricePerTokenIsExact(t *testing.T) {
	for price, want := range map[Amount]string{
		0: "0", 1: "0.000000000000001", Unit / 5: "0.0000002", 10_000_000 * Unit: "10", MaxAmount: "9223.372036854775807",
	} {
		if got := price.PerToken(); got != want {
			t.Errorf("%s a million is %s each, want %s", price, got, want)
		}
	}
}

func TestRequestIDTakesOneKnownPrefix(t *testing.T) {
	const id = "019b55f0-0000-7000-8000-000000000001"
	for text, want := range map[string]bool{id: true, "gen-" + id: true, "resp_" + id: true, "gen-msg_" + id: false, "fc_" + id: false, "gen-": false} {
		if got, valid := ParseRequestID(text); valid != want || valid && got.String() != id {
			t.Errorf("%s gives %s, %t", text, got, valid)
		}
	}
}
