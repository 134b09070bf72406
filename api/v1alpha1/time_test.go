package v1alpha1

import (
	"strings"
	"testing"
)

func parseEffective(spelled string) (Documents, error) {
	return Parse([]byte(`apiVersion: saltgate.dev/v1alpha1
kind: Adapter
metadata: {name: tuned}
spec:
  owner: acme
  modelRef: m
  source: {path: /adapter}
  price: {input: 0.3, output: .9}
  priceEffectiveAt: ` + spelled))
}

func TestEverySpellingOfATimeGivesOneDocument(t *testing.T) {
	for want, spellings := range map[Time][]string{
		"2027-01-31": {"2027-01-31", `"2027-01-31"`, "2027-1-31", "2027/01/31", "2027-01-31T00:00:00Z", "2027-01-31T05:30:00+05:30"},
		"2027-01-31T09:00:00Z": {
			"2027-01-31T09:00:00.000Z", "2027-01-31 09:00:00+00:00", "2027-01-31t09:00z", "2027-01-31 9:00 UTC", "2027-01-31T10:00:00+0100", "2027-01-31 04:00:00 -05",
		},
	} {
		for _, spelled := range spellings {
			if docs, err := parseEffective(spelled); err != nil || docs.Adapters[0].Spec.PriceEffectiveAt != want {
				t.Errorf("%s: got %+v, %v; want %s", spelled, docs, err, want)
			}
		}
	}
}

func TestAnAmbiguousTimeIsRefusedWithItsLine(t *testing.T) {
	for spelled, want := range map[string]string{
		"2027-01-31 09:00:00": "no time zone", "01/02/2027": "not a time", "2027-02-30": "not a time", "20270131": "not a time", "[2027]": "got a list",
	} {
		if _, err := parseEffective(spelled); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "line 9") {
			t.Errorf("%s: got %v", spelled, err)
		}
	}
}
