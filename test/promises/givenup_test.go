package promises_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	givenUpFile   = "testdata/given-up.txt"
	changelogFile = "../../CHANGELOG.md"
)

// readGivenUp returns the facts of one snapshot that were broken on purpose.
func readGivenUp(t *testing.T, snapshot string) surface {
	t.Helper()
	facts := surface{}
	for line := range readFacts(t, givenUpFile) {
		if fact, found := strings.CutPrefix(line, snapshot+": "); found {
			facts[fact] = true
		}
	}
	return facts
}

// hasGivenUp reports whether a fact is really broken. A line that was listed in advance would let
// a later break pass unseen.
func (now surface) hasGivenUp(fact string, released surface) bool {
	if strings.HasSuffix(fact, mandatory) {
		return now[fact]
	}
	return released[fact] && !now.keeps(fact)
}

var (
	predicate = regexp.MustCompile(` (is|may be|defaults to) .*`)
	flagName  = regexp.MustCompile(` (--?\w[\w-]*)`)
	fieldName = regexp.MustCompile(`[.:]([\w-]+)(\[[^\]]*\]|\{\})*$`)
	wholeName = regexp.MustCompile(`^saltgate ([a-z -]*[a-z])|^[A-Z]+ (/\S*)`)
	codeSpan  = regexp.MustCompile("`[^`\n]+`")
)

// nameOf returns what a user would search for: the fact's field or flag, or else its command or route.
func nameOf(fact string) string {
	subject := predicate.ReplaceAllString(fact, "")
	for _, pattern := range []*regexp.Regexp{fieldName, flagName, wholeName} {
		match := pattern.FindStringSubmatch(subject)
		if match == nil {
			continue
		}
		if match[1] == "" {
			return match[2]
		}
		return match[1]
	}
	return subject
}

// mentions wants the name as code, since a field such as "id" is also a word of any prose.
func mentions(changelog, name string) bool {
	whole := regexp.MustCompile(`[^\w-]` + regexp.QuoteMeta(name) + `[^\w-]`)
	return whole.MatchString(strings.Join(codeSpan.FindAllString(changelog, -1), ""))
}

func TestChangelogNamesEverythingThatWasGivenUp(t *testing.T) {
	t.Parallel()
	for line := range readFacts(t, givenUpFile) {
		snapshot, fact, _ := strings.Cut(line, ": ")
		_, err := os.Stat(filepath.Join("testdata", snapshot))
		if err != nil && snapshot != releasedRows {
			t.Errorf("%s: this line starts with no snapshot's name: %s", givenUpFile, line)
			continue
		}
		changelog, err := os.ReadFile(changelogFile)
		must(t, err)
		if !mentions(string(changelog), nameOf(fact)) {
			t.Errorf("CHANGELOG.md must name `%s`, since this was given up: %s", nameOf(fact), line)
		}
	}
}

func TestOnlyTheWholeNameInCodeCountsAsAMention(t *testing.T) {
	t.Parallel()
	for fact, name := range map[string]string{
		"saltgate gateway --durable-holds defaults to false":           "--durable-holds",
		"saltgate up --listen defaults to 127.0.0.1:8080":              "--listen",
		"saltgate up --lease duration":                                 "--lease",
		"saltgate key revoke ID":                                       "key revoke",
		"saltgate migrate: json.applied is number":                     "applied",
		"POST /v1/messages (stream) 200 data[a.b].content[] is object": "content",
		"POST /v1/messages 200 header:Request-Id is there":             "Request-Id",
		"DELETE /v1/sessions/{id}":                                     "/v1/sessions/{id}",
		"tenants.rpm":                                                  "rpm",
	} {
		if got := nameOf(fact); got != name {
			t.Errorf("%q is named %q, want %q", fact, got, name)
		}
		if !mentions("Now `"+name+"` differs.", name) {
			t.Errorf("`%s` is not found", name)
		}
		if mentions("Now "+name+" and `"+name+"-more` differ.", name) {
			t.Errorf("%s is found in prose, or in a longer name", name)
		}
	}
}
