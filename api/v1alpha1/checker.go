package v1alpha1

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	maxNameBytes = 200
	maxTextBytes = 1024
)

var (
	// Each part starts with a letter or digit, so a name is safe in a URL and on a command line.
	modelNamePattern = regexp.MustCompile(`^[A-Za-z0-9][\w.:-]*(/[A-Za-z0-9][\w.:-]*)*$`)
	dnsLabelPattern  = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$`)
)

// checker keeps the first broken rule, so that a validation reads as a plain list of rules.
// Except for required, a rule lets an absent value pass.
type checker struct{ err error }

func (c *checker) failf(path, format string, args ...any) {
	if c.err == nil {
		c.err = fieldErrorf(path, format, args...)
	}
}

func (c *checker) required(path, value, next string) {
	if value == "" {
		c.failf(path, "required; %s", next)
	}
}

func (c *checker) oneOf(path, value string, valid ...string) {
	if value != "" && !slices.Contains(valid, value) {
		c.failf(path, "unknown value %s; use one of: %s", quote(value), strings.Join(valid, ", "))
	}
}

func (c *checker) apiVersion(value string) {
	c.required("apiVersion", value, "write "+APIVersion)
	if value != APIVersion {
		c.failf("apiVersion", "unknown value %s; write %s", quote(value), APIVersion)
	}
}

func (c *checker) header(apiVersion, kind, want string) {
	c.apiVersion(apiVersion)
	if kind != want {
		c.failf("kind", "got %s; write %s", quote(kind), want)
	}
}

func (c *checker) upTo(path string, value, limit int64) {
	if value < 0 || value > limit {
		c.failf(path, "%d is out of range; use 0 to %d", value, limit)
	}
}

func (c *checker) modelName(path, value string) {
	c.required(path, value, "give the model's name, such as acme/small")
	if len(value) > maxNameBytes || !modelNamePattern.MatchString(value) {
		c.failf(path, "%s is not a model name; use up to %d letters, digits and . _ - : /, "+
			"with a letter or digit first and after each /", quote(value), maxNameBytes)
	}
}

func (c *checker) text(path, value string) {
	if len(value) > maxTextBytes || strings.ContainsFunc(value, unicode.IsControl) {
		c.failf(path, "must be one line of at most %d bytes, without control characters", maxTextBytes)
	}
}

// argument checks a value that goes on an engine's command line.
func (c *checker) argument(path, value string) {
	c.text(path, value)
	if strings.HasPrefix(value, "-") {
		c.failf(path, "%s starts with '-', so the engine would take it for a flag; give only the value", quote(value))
	}
}

// word checks an argument that is a name rather than a path.
func (c *checker) word(path, value string) {
	c.argument(path, value)
	if strings.ContainsFunc(value, unicode.IsSpace) {
		c.failf(path, "%s holds a space; give a single name", quote(value))
	}
}
