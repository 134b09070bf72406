// Package promises_test holds this tree to what earlier releases have promised: their interfaces,
// and the data that they stored. docs/upgrading.md states the promises.
package promises_test

import (
	"flag"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"saltgate/test/harness"
)

var update = flag.Bool("update", false, "add what is new to the snapshots; nothing is ever taken out")

func TestMain(m *testing.M) { harness.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A surface is an interface as a set of facts, each a line. A fact that ends in mandatory is one
// that callers must obey, so there the break is an addition.
type surface map[string]bool

const mandatory = " is required"

// breaks lists what would stop a program that was written against the released facts.
func (now surface) breaks(released surface) (found []string) {
	for fact := range released {
		if !now[fact] && !strings.HasSuffix(fact, mandatory) {
			found = append(found, "gone or changed: "+fact)
		}
	}
	for fact := range now {
		if field, is := strings.CutSuffix(fact, mandatory); is && !released[fact] && released.has(parent(field)) {
			found = append(found, "newly required: "+field)
		}
	}
	slices.Sort(found)
	return found
}

func parent(field string) string { return field[:max(0, strings.LastIndexAny(field, ". "))] }

func (s surface) has(subject string) bool {
	for fact := range s {
		if fact == subject || strings.HasPrefix(fact, subject+" ") {
			return true
		}
	}
	return false
}

func (now surface) wantKept(t *testing.T, snapshot string) {
	t.Helper()
	path, released := filepath.Join("testdata", snapshot), surface{}
	text, err := os.ReadFile(path)
	must(t, err)
	for line := range strings.Lines(string(text)) {
		released[strings.TrimSpace(line)] = true
	}
	if found := now.breaks(released); len(found) > 0 {
		t.Fatalf("this breaks programs that rely on %s:\n%s", path, strings.Join(found, "\n"))
	}
	if *update {
		must(t, os.WriteFile(path, []byte(strings.Join(slices.Sorted(maps.Keys(now)), "\n")+"\n"), 0o644))
	} else if !maps.Equal(now, released) {
		t.Errorf("%s lacks what is new; run: go test ./test/promises -update", path)
	}
}

// schema is the part of JSON Schema that OpenAPI and the CRDs share.
type schema struct {
	Ref                  string `json:"$ref"`
	Type                 any
	Enum                 []any
	Required             []string
	Properties           map[string]*schema
	Items                *schema
	AdditionalProperties any
}

// describe adds the facts of a schema that callers send if input is set, and else receive.
func (s surface) describe(at string, of *schema, input bool, named map[string]*schema) {
	if of == nil {
		return
	}
	if of.Ref != "" {
		name, rest := filepath.Base(of.Ref), maps.Clone(named)
		delete(rest, name) // a schema may hold itself
		s.describe(at, named[name], input, rest)
		return
	}
	s[fmt.Sprint(at, " is ", of.Type)] = true
	for _, value := range of.Enum {
		s[fmt.Sprint(at, " may be ", value)] = true
	}
	for _, name := range of.Required {
		s[at+"."+name+map[bool]string{true: mandatory, false: " is always there"}[input]] = true
	}
	for name, property := range of.Properties {
		s.describe(at+"."+name, property, input, named)
	}
	s.describe(at+"[]", of.Items, input, named)
	var values schema
	if text, _ := yaml.Marshal(of.AdditionalProperties); of.AdditionalProperties != nil && yaml.Unmarshal(text, &values) == nil {
		s.describe(at+"{}", &values, input, named)
	}
}

func TestManagementAPIKeepsEveryRouteAndField(t *testing.T) {
	t.Parallel()
	type body struct {
		Content map[string]struct{ Schema *schema }
	}
	var document struct {
		Components struct{ Schemas map[string]*schema }
		Paths      map[string]map[string]struct {
			Parameters []struct {
				Name, In string
				Required bool
				Schema   *schema
			}
			RequestBody body
			Responses   map[string]body
		}
	}
	request, err := http.NewRequest(http.MethodGet, harness.Start(t, harness.Options{}).Control.URL+"/openapi.json", nil)
	must(t, err)
	must(t, yaml.Unmarshal([]byte(harness.Send(t, request).Want(200, "").Body()), &document))

	now, named := surface{}, document.Components.Schemas
	for path, operations := range document.Paths {
		for method, operation := range operations {
			route := strings.ToUpper(method) + " " + path
			now[route] = true
			for _, p := range operation.Parameters {
				at := route + " " + p.In + ":" + p.Name
				if now.describe(at, p.Schema, true, named); p.Required {
					now[at+mandatory] = true
				}
			}
			for _, content := range operation.RequestBody.Content {
				now.describe(route+" body", content.Schema, true, named)
			}
			for status, response := range operation.Responses {
				at := route + " " + status
				if status == "default" {
					at = "error" // one shape for all routes
				}
				for _, content := range response.Content {
					now.describe(at, content.Schema, false, named)
				}
			}
		}
	}
	now.wantKept(t, "openapi.txt")
}

func TestCRDsKeepEveryField(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("../../deploy/chart/crds/*.yaml")
	must(t, err)
	now := surface{}
	for _, path := range paths {
		var crd struct {
			Spec struct {
				Names    struct{ Kind string }
				Versions []struct {
					Name   string
					Schema struct{ OpenAPIV3Schema *schema }
				}
			}
		}
		text, err := os.ReadFile(path)
		must(t, err)
		must(t, yaml.Unmarshal(text, &crd))
		for _, version := range crd.Spec.Versions {
			now.describe(version.Name+"/"+crd.Spec.Names.Kind, version.Schema.OpenAPIV3Schema, true, nil)
		}
	}
	now.wantKept(t, "crds.txt")
}

var (
	usageLine   = regexp.MustCompile(`Usage:\n  (.*?)(?: \[flags\])?\n`)
	commandLine = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) {2,}[A-Z]|^  ([a-z][a-z-]{9,}) [A-Z]`)
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)(?: (\S+))?  `)
)

func TestEveryCommandKeepsItsFlagsAndHasAnExample(t *testing.T) {
	t.Parallel()
	now := surface{}
	var visit func(words ...string)
	visit = func(words ...string) {
		help := harness.Run(t, harness.Command(nil, append(words, "--help")...)).Stdout
		name := strings.Join(append([]string{"saltgate"}, words...), " ")
		_, help, _ = strings.Cut(help, "\nUsage:")
		if _, examples, _ := strings.Cut(help, "\nExamples:\n"); !strings.Contains(strings.Split(examples, "\n\n")[0], name) {
			t.Errorf("%s has no example", name)
		}
		now[usageLine.FindStringSubmatch("Usage:" + help)[1]] = true
		for _, f := range flagLine.FindAllStringSubmatch(help, -1) {
			if now[strings.TrimSpace(name+" "+f[2]+" "+f[3])] = true; f[1] != "" {
				now[name+" "+f[1]+" is "+f[2]] = true
			}
		}
		for _, sub := range commandLine.FindAllStringSubmatch(help, -1) {
			if word := sub[1] + sub[2]; word != "help" {
				visit(append(slices.Clone(words), word)...)
			}
		}
	}
	visit()
	now.wantKept(t, "cli.txt")
}

func TestOnlyAdditionsThatOldCallersCanIgnorePass(t *testing.T) {
	t.Parallel()
	of := func(text string) surface {
		var parsed schema
		must(t, yaml.Unmarshal([]byte(text), &parsed))
		facts := surface{}
		facts.describe("Doc", &parsed, true, nil)
		return facts
	}
	released := of(`{required: [a], properties: {a: {type: string, enum: [u]}}}`)
	for changed, broken := range map[string]bool{
		`{properties: {a: {type: string, enum: [u, v]}, b: {type: string}}}`:                                   false,
		`{required: [a], properties: {a: {type: string, enum: [u]}, b: {required: [c], properties: {c: {}}}}}`: false,
		`{required: [a], properties: {a: {type: integer, enum: [u]}}}`:                                         true,
		`{required: [a], properties: {a: {type: string, enum: [v]}}}`:                                          true,
		`{required: [a, b], properties: {a: {type: string, enum: [u]}, b: {type: string}}}`:                    true,
		`{}`: true,
	} {
		if found := of(changed).breaks(released); len(found) > 0 != broken {
			t.Errorf("%s gave %q", changed, found)
		}
	}
}
