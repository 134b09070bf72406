package tokenizer

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// These two bound the recursion of the library's parser.
const (
	maxTemplateBytes = 256 << 10
	maxBracketDepth  = 64
)

var (
	rawEnd     = regexp.MustCompile(`\{%[-+]?\s*endraw\s*[-+]?%\}`)
	assignment = regexp.MustCompile(`^\s*set\s+([\w.]+)\s*=`)

	lineBreaks    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	literalQuoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `'`, `\'`)
)

// rewriteTemplate returns a template that the library renders as transformers renders source.
// Plain text becomes string literals, trimmed here, because the library lets a tag trim text that
// lies beyond a neighbouring tag. Loops, macros and assignments report to the sandbox, and the
// JSON filters are ours.
func rewriteTemplate(source string) (string, error) {
	if len(source) > maxTemplateBytes {
		return "", fmt.Errorf("it is longer than %d bytes", maxTemplateBytes)
	}
	source = strings.TrimSuffix(lineBreaks.Replace(source), "\n")
	var out strings.Builder
	var before tag
	for opener := tagOpener; ; {
		found := opener.FindStringIndex(source)
		if found == nil {
			writeText(&out, trimText(source, before, tag{}))
			return out.String(), nil
		}
		after, rest, err := readTag(source[found[0]:])
		if err != nil {
			return "", err
		}
		writeText(&out, trimText(source[:found[0]], before, after))
		writeTag(&out, after)
		source, before, opener = rest, after, tagOpener
		if after.keyword() == "raw" {
			opener = rawEnd
		}
	}
}

// trimText applies whitespace control, with trim_blocks and lstrip_blocks on.
func trimText(text string, before, after tag) string {
	if after.left == '-' {
		text = strings.TrimRightFunc(text, unicode.IsSpace)
	} else if after.isBlock() && after.left != '+' {
		line := strings.LastIndexByte(text, '\n') + 1
		if (line > 0 || before.kind == 0) && strings.TrimSpace(text[line:]) == "" {
			text = text[:line]
		}
	}
	if before.right == '-' {
		return strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	if before.isBlock() && before.right != '+' && before.keyword() != "raw" {
		return strings.TrimPrefix(text, "\n")
	}
	return text
}

func writeText(out *strings.Builder, text string) {
	if text != "" {
		fmt.Fprintf(out, `{{ "%s" }}`, literalQuoter.Replace(text))
	}
}

func writeTag(out *strings.Builder, t tag) {
	switch keyword := t.keyword(); {
	case t.kind == '{':
		fmt.Fprintf(out, "{{ %s }}", t.body)
	case t.kind == '#', keyword == "raw", keyword == "endraw":
	case keyword == "for":
		fmt.Fprintf(out, "{%% %s %%}{{ %s() }}", t.body, stepFunc)
	case assignment.MatchString(t.body):
		fmt.Fprintf(out, "{%% %s %%}{{ %s(%s) }}", t.body, stepFunc, assignment.FindStringSubmatch(t.body)[1])
	case keyword == "macro":
		fmt.Fprintf(out, "{%% %s %%}{{ %s() }}", t.body, enterFunc)
	case keyword == "endmacro":
		fmt.Fprintf(out, "{{ %s() }}{%% %s %%}", leaveFunc, t.body)
	default:
		fmt.Fprintf(out, "{%% %s %%}", t.body)
	}
}
