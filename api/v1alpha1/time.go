package v1alpha1

import (
	"fmt"
	"time"
)

// Time is a moment in RFC 3339, or a day, which starts at midnight UTC.
type Time string

// Parse gives the zero time for an empty one.
func (t Time) Parse() (time.Time, error) {
	if t == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if moment, err := time.Parse(layout, string(t)); err == nil {
			return moment.UTC(), nil
		}
	}
	return time.Time{}, fmt.Errorf("%s is not a time; write 2027-01-31 or 2027-01-31T12:00:00Z", quote(string(t)))
}

func (c *checker) time(path string, t Time) {
	if _, err := t.Parse(); err != nil {
		c.failf(path, "%v", err)
	}
}
