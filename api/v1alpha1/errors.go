package v1alpha1

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// FieldError says what is wrong with one field of a document.
type FieldError struct {
	Line    int    // 0 unless the document came through Parse
	Path    string // such as spec.endpoints[1]
	Problem string
}

func (e *FieldError) Error() string {
	text := e.Problem
	if e.Path != "" {
		path := e.Path
		if len(path) > 2*maxEchoRunes || strings.ContainsFunc(path, func(r rune) bool { return !unicode.IsPrint(r) }) {
			path = quote(path)
		}
		text = path + ": " + text
	}
	if e.Line > 0 {
		text = fmt.Sprintf("line %d: %s", e.Line, text)
	}
	return text
}

func fieldErrorf(path, format string, args ...any) error {
	return &FieldError{Path: path, Problem: fmt.Sprintf(format, args...)}
}

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

func index(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

// maxEchoRunes bounds how much of the input an error repeats.
const maxEchoRunes = 64

func clip(text string) string {
	if runes := []rune(text); len(runes) > maxEchoRunes {
		return string(runes[:maxEchoRunes]) + "…"
	}
	return text
}

func quote(text string) string { return strconv.Quote(clip(text)) }
