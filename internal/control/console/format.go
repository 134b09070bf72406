package console

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"html/template"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"sigs.k8s.io/yaml"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/billing"
)

var formats = template.FuncMap{
	"path": api.Path, "money": money, "count": count, "short": short, "percent": percent, "when": when, "duration": duration, "tone": tone,
	"join": strings.Join, "hasPrefix": strings.HasPrefix, "fresh": rand.Text,
	"list": func(items ...any) []any { return items },
	"yaml": func(value any) (string, error) { // indented, as a member of a document
		text, err := yaml.Marshal(value)
		return "  " + strings.ReplaceAll(strings.TrimSpace(string(text)), "\n", "\n  "), err
	},
	"json": func(value any) (string, error) {
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false) // the template does
		encoder.SetIndent("", "  ")
		err := encoder.Encode(value)
		return text.String(), err
	},
}

// money is for the eye: cents, or two digits of what is less than ten of them. Bills show exact amounts.
func money(amount billing.Amount) string {
	units := math.Abs(float64(amount)) / float64(billing.Unit)
	text := strconv.FormatFloat(units, 'f', 2, 64)
	if amount != 0 && units < 0.1 {
		text = strconv.FormatFloat(units, 'f', 1-int(math.Floor(math.Log10(units))), 64)
	}
	whole, fraction, _ := strings.Cut(text, ".")
	if text = grouped(whole) + "." + fraction; amount < 0 {
		return "−" + text
	}
	return text
}

func count(n int64) string { return grouped(strconv.FormatInt(n, 10)) }

func grouped(digits string) string {
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func short(n int64) string {
	for i, unit := range []float64{1e12, 1e9, 1e6} {
		if float64(n) >= unit {
			return fmt.Sprintf("%.1f%c", float64(n)/unit, "TBM"[i])
		}
	}
	return count(n)
}

func percent(part, whole int64) string {
	if whole == 0 {
		return "–"
	}
	share := 100 * float64(part) / float64(whole)
	if share > 0 && share < 1 || share > 99 && share < 100 {
		return fmt.Sprintf("%.2f%%", share)
	}
	return fmt.Sprintf("%.1f%%", share)
}

func when(moment any) string {
	switch t := moment.(type) {
	case time.Time:
		return t.UTC().Format("2006-01-02 15:04")
	case *time.Time:
		if t != nil {
			return when(*t)
		}
	}
	return "–"
}

func duration(milliseconds int64) string {
	if milliseconds < 1000 {
		return fmt.Sprint(milliseconds, " ms")
	}
	return fmt.Sprintf("%.1f s", float64(milliseconds)/1000)
}

// tone is the colour of a state's badge. The word itself always shows.
func tone(state any) string {
	switch fmt.Sprint(state) {
	case "live", "ready", "proven", "no-reuse", "sound", "passed",
		"completed", "serving", "active", "delivered", "champion":
		return "good"
	case "leaking", "wrong", "wrong answers", "failed", "unhealthy",
		"interrupted", "suspended", "owed", "disabled", "down", "given up":
		return "bad"
	case "deprecated", "starting", "draining", "unknown", "waived", "pending", "rejected", "challenger", "in_progress", "finalizing", "cancelling":
		return "warn"
	}
	return "plain"
}

// sentence makes one of an error's message.
func sentence(err error) string {
	text := []rune(strings.TrimSuffix(err.Error(), ".") + ".")
	text[0] = unicode.ToUpper(text[0])
	return string(text)
}
