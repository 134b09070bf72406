package batch

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"

	"saltgate/internal/domain/infer"
	"saltgate/internal/store"
)

// The encodings of an input file. Windows' tools still write UTF-16.
const utf8, utf16LE, utf16BE = "utf-8", "utf-16le", "utf-16be"

const maxCustomID = 512

// encodingOf goes by a byte order mark, or by the zero byte beside the first character.
func encodingOf(file io.ReaderAt) (string, error) {
	var head [2]byte
	n, err := file.ReadAt(head[:], 0)
	switch {
	case n == 2 && (head == [2]byte{0xFF, 0xFE} || head[0] != 0 && head[1] == 0):
		return utf16LE, nil
	case n == 2 && (head == [2]byte{0xFE, 0xFF} || head[0] == 0):
		return utf16BE, nil
	case errors.Is(err, io.EOF):
		err = nil
	}
	return utf8, err
}

// findLines yields each line that is not blank, and holds none. A line ends in LF, CRLF or CR, or with the file.
func findLines(file io.Reader, encoding string) iter.Seq2[store.Line, error] {
	return func(yield func(store.Line, error) bool) {
		source, width := bufio.NewReader(file), 2
		if encoding == utf8 {
			width = 1
		}
		line, blank, afterCR := store.Line{Number: 1}, true, false
		for offset := int64(width); ; offset += int64(width) {
			unit, err := readUnit(source, encoding)
			if err != nil && !errors.Is(err, io.EOF) {
				yield(line, err)
				return
			}
			switch {
			case err == nil && unit == '\n' && afterCR:
				line.Start = offset
			case err != nil || unit == '\n' || unit == '\r':
				if !blank && !yield(line, nil) || err != nil {
					return
				}
				line, blank = store.Line{Number: line.Number + 1, Start: offset}, true
			case blank && isFiller(unit, encoding):
				line.Start = offset
			default:
				line.Length, blank = line.Length+width, false
			}
			afterCR = unit == '\r'
		}
	}
}

// isFiller is true of white space and of a byte order mark, which files that were joined have on any line.
func isFiller(unit rune, encoding string) bool {
	return unit == ' ' || unit == '\t' || unit == 0xFEFF || encoding == utf8 && (unit == 0xEF || unit == 0xBB || unit == 0xBF)
}

func readUnit(source *bufio.Reader, encoding string) (rune, error) {
	first, err := source.ReadByte()
	if err != nil || encoding == utf8 {
		return rune(first), err
	}
	second, err := source.ReadByte()
	if encoding == utf16LE {
		first, second = second, first
	}
	return rune(first)<<8 | rune(second), err
}

// readLine returns a line's text as UTF-8.
func readLine(file io.ReaderAt, encoding string, line store.Line) ([]byte, error) {
	text := make([]byte, line.Length)
	if n, err := file.ReadAt(text, line.Start); n < len(text) {
		return nil, err
	}
	switch encoding {
	case utf16LE:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Bytes(text)
	case utf16BE:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Bytes(text)
	}
	return text, nil
}

// envelope is a line: a request, and its owner's name for it.
type envelope struct {
	CustomID string         `json:"custom_id"`
	Method   string         `json:"method"`
	URL      string         `json:"url"`
	Body     jsontext.Value `json:"body"`
}

func openEnvelope(text []byte, endpoint string) (e envelope, refusal *infer.Error) {
	err := json.Unmarshal(text, &e, json.RejectUnknownMembers(true))
	_, wrongShape := errors.AsType[*json.SemanticError](err)
	switch {
	case wrongShape:
		refusal = infer.Errorf(infer.InvalidValue, "", "A line is an object with only the strings 'custom_id', 'method' and 'url', and a 'body'.")
	case err != nil:
		refusal = infer.Errorf(infer.InvalidJSON, "", "The line is not valid JSON in UTF-8. Each request must be on one line.")
	case e.CustomID == "" || len(e.CustomID) > maxCustomID:
		refusal = infer.Errorf(infer.InvalidValue, "custom_id", "'custom_id' is required, and has at most %d bytes.", maxCustomID)
	case e.Method != "POST":
		refusal = infer.Errorf(infer.InvalidValue, "method", "'method' must be POST.")
	case e.URL != endpoint:
		refusal = infer.Errorf(infer.InvalidValue, "url", "'url' must be the batch's endpoint, %s.", endpoint)
	case !bytes.HasPrefix(e.Body, []byte("{")):
		refusal = infer.Errorf(infer.InvalidValue, "body", "'body' must be an object.")
	}
	return e, refusal
}

// result is a line of an output or an error file.
type result struct {
	ID       string         `json:"id"`
	CustomID string         `json:"custom_id"`
	Response *response      `json:"response"`
	Error    *store.Problem `json:"error"` // why it never ran
}

type response struct {
	StatusCode int            `json:"status_code"`
	RequestID  string         `json:"request_id"`
	Body       jsontext.Value `json:"body"`
}

func (r result) encode() []byte {
	encoded, _ := json.Marshal(r) // the body is our own JSON, and the id has been decoded from some
	return append(encoded, '\n')
}
