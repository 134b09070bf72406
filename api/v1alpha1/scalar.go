package v1alpha1

import (
	"reflect"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// setScalar works from the node's text, so that no number passes through a float on its way.
func setScalar(node *yaml.Node, into reflect.Value, path string) error {
	switch {
	case into.Type() == reflect.TypeFor[Decimal]():
		if node.Kind != yaml.ScalarNode {
			return mismatch(node, path, `a price such as "0.20"`)
		}
		into.SetString(string(Decimal(node.Value).shortest()))
	case into.Type() == reflect.TypeFor[Time]():
		if node.Kind != yaml.ScalarNode {
			return mismatch(node, path, "a time such as 2027-01-31")
		}
		into.SetString(string(Time(node.Value).shortest()))
	case into.Kind() == reflect.String:
		if isNumber(node) || node.ShortTag() == "!!bool" {
			return fieldErrorf(path, "want text, got %s; put it in quotes", describe(node))
		}
		// YAML reads an unquoted revision such as 2026-01-31 as a date.
		if tag := node.ShortTag(); tag != "!!str" && tag != "!!timestamp" {
			return mismatch(node, path, "text")
		}
		into.SetString(node.Value)
	case into.Kind() == reflect.Bool:
		return setBool(node, into, path)
	case into.CanInt():
		return setInt(node, into, path)
	default:
		value, err := strconv.ParseFloat(node.Value, 64)
		if err != nil || !isNumber(node) {
			return mismatch(node, path, "a number")
		}
		into.SetFloat(value)
	}
	return nil
}

// setBool also takes the words of YAML 1.1, as kubectl does.
func setBool(node *yaml.Node, into reflect.Value, path string) error {
	if node.Kind == yaml.ScalarNode && (node.Style == 0 || node.ShortTag() == "!!bool") {
		switch strings.ToLower(node.Value) {
		case "true", "yes", "on":
			into.SetBool(true)
			return nil
		case "false", "no", "off":
			return nil
		}
	}
	return mismatch(node, path, "true or false")
}

func setInt(node *yaml.Node, into reflect.Value, path string) error {
	text := strings.ReplaceAll(node.Value, "_", "")
	value, err := strconv.ParseInt(string(Decimal(text).shortest()), 10, into.Type().Bits())
	if err != nil || !isNumber(node) {
		return mismatch(node, path, "a whole number")
	}
	if digits := strings.TrimLeft(text, "+-"); value != 0 && digits[0] == '0' && !strings.Contains(digits, ".") {
		return fieldErrorf(path, "%s is octal to some YAML readers; drop the leading zero", clip(node.Value))
	}
	into.SetInt(value)
	return nil
}

func isNumber(node *yaml.Node) bool {
	return node.ShortTag() == "!!int" || node.ShortTag() == "!!float"
}

func mismatch(node *yaml.Node, path, want string) error {
	return fieldErrorf(path, "want %s, got %s", want, describe(node))
}

func describe(node *yaml.Node) string {
	switch {
	case node.Kind == yaml.MappingNode:
		return "a mapping"
	case node.Kind == yaml.SequenceNode:
		return "a list"
	case isNumber(node):
		return "the number " + clip(node.Value)
	case node.ShortTag() == "!!bool":
		return clip(node.Value)
	case strings.Contains(node.Value, "@"):
		return "text" // it may be a URL with a password
	default:
		return "the text " + quote(node.Value)
	}
}
