package cli

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"saltgate/internal/domain/tenant"
)

// parseWaits reads "shared=0,reserved=10s" or "10s" on top of the waits so far.
func parseWaits(text string, before map[string]time.Duration) (map[string]time.Duration, error) {
	waits := map[string]time.Duration{}
	maps.Copy(waits, before)
	for item := range strings.SplitSeq(text, ",") {
		tiers := tenant.Tiers
		if tier, value, named := strings.Cut(item, "="); named {
			tiers, item = []string{strings.TrimSpace(tier)}, value
		}
		wait, err := time.ParseDuration(strings.TrimSpace(item))
		if err != nil || wait < 0 || !slices.Contains(tenant.Tiers, tiers[0]) {
			return nil, errors.New("write a duration, or a list such as shared=0,reserved=10s,dedicated=1m")
		}
		for _, tier := range tiers {
			waits[tier] = wait
		}
	}
	return waits, nil
}

// parseOrigins reads a list of origins, and writes each as a browser does.
func parseOrigins(text string) (origins []string, err error) {
	for origin := range strings.SplitSeq(strings.ToLower(text), ",") {
		origin = strings.TrimSuffix(strings.TrimSpace(origin), "/")
		if parsed, err := url.Parse(origin); origin != "*" && (err != nil || parsed.Host == "" || origin != parsed.Scheme+"://"+parsed.Host) {
			return nil, errors.New("write * or a list such as https://app.example.com,http://localhost:3000")
		}
		origins = append(origins, origin)
	}
	return origins, nil
}

func parseShare(text string) (float64, error) {
	share, err := strconv.ParseFloat(text, 64)
	if inRange := share >= 0 && share <= 1; err != nil || !inRange { // NaN is not
		return 0, errors.New("write a number from 0 to 1, such as 0.05")
	}
	return share, nil
}
