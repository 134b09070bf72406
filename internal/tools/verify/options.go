package verify

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"
)

// The defaults, and the bounds of Options.
const (
	DefaultTrials = 20
	// DefaultWords is above the 1,024 tokens below which some services cache nothing.
	DefaultWords = 1200
	DefaultDelay = 5 * time.Second

	maxTrials = 100
	minWords  = 100
	maxWords  = 100_000
	maxDelay  = time.Hour
)

var paths = map[string]string{"chat": "/chat/completions", "completions": "/completions"}

// Options describes a run.
type Options struct {
	URL        string
	KeyA, KeyB string
	Model      string // the first that the service lists, if empty
	Endpoint   string // chat or completions
	Trials     int
	Words      int // of each prompt
	// Delay is the least time between A's reply and B's request in a delayed trial.
	Delay time.Duration
}

// Check finds what is wrong with the options, without asking the service.
func (o Options) Check() error {
	unsendable := func(key string) bool {
		return key == "" || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' })
	}
	switch {
	case unsendable(o.KeyA):
		return errors.New("--key-a is empty, or has a space or a character that no key has")
	case unsendable(o.KeyB):
		return errors.New("--key-b is empty, or has a space or a character that no key has")
	case o.KeyA == o.KeyB:
		return errors.New("--key-a and --key-b are the same; give two keys that should not share a cache")
	case paths[o.Endpoint] == "":
		return errors.New("--endpoint is chat or completions")
	case o.Trials < 1 || o.Trials > maxTrials:
		return fmt.Errorf("--trials is from 1 to %d", maxTrials)
	case o.Words < minWords || o.Words > maxWords:
		return fmt.Errorf("--prompt-words is from %d to %d", minWords, maxWords)
	case o.Delay < 0 || o.Delay > maxDelay:
		return errors.New("--delay is from 0s to 1h")
	}
	_, err := baseURL(o.URL)
	return err
}

var versioned = regexp.MustCompile(`/v\d[^/]*(/|$)`)

// baseURL adds /v1 to a path that names no version. Its errors don't quote the text, which may hold a key.
func baseURL(text string) (string, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return "", errors.New("write the URL as https://HOST/v1 or http://HOST:PORT")
	}
	if u.User != nil || strings.ContainsAny(text, "?#") {
		return "", errors.New("write the URL without a user, a query or a fragment")
	}
	base := strings.TrimRight(u.String(), "/")
	if !versioned.MatchString(u.Path) {
		base += "/v1"
	}
	return base, nil
}
