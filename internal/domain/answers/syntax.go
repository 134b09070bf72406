package answers

import "strings"

// maxDepth is the nesting that a Syntax can follow: a bit for each level.
const maxDepth = 64

// Syntax tells whether a text that comes in pieces is JSON. It keeps none of the text, and its size is fixed,
// so that a tool call of any length can be checked as it is relayed. The zero value is at the start of a text.
type Syntax struct {
	expects expectation
	depth   uint8
	objects uint64 // the lowest bit is set if the innermost level is an object, and clear for an array
	inKey   bool
	hexLeft uint8  // digits of a \u escape
	rest    string // of true, false or null
}

type expectation uint8

const (
	start expectation = iota
	value
	firstElement
	firstKey
	key
	colon
	separator
	inString
	inEscape
	inHex
	inLiteral
	afterMinus
	afterZero
	inInteger
	afterPoint
	inFraction
	afterE
	afterExponentSign
	inExponent
	broken
	tooDeep
)

// Write takes the next piece.
func (s *Syntax) Write(piece string) {
	for i := 0; i < len(piece) && s.expects < broken; i++ {
		s.expects = s.next(piece[i])
	}
}

// Broken reports whether no further text could make it JSON.
func (s *Syntax) Broken() bool { return s.expects == broken }

// Unfinished reports whether a value has begun and not ended. One that nests too deeply to follow is neither.
func (s *Syntax) Unfinished() bool {
	switch s.expects {
	case start, broken, tooDeep:
		return false
	case separator, afterZero, inInteger, inFraction, inExponent:
		return s.depth > 0
	}
	return true
}

func (s *Syntax) next(c byte) expectation {
	switch {
	case s.expects >= afterMinus:
		return s.inNumber(c)
	case s.expects >= inString:
		return s.inWord(c)
	}
	return s.betweenTokens(c)
}

func oneOf(set string, c byte) bool { return strings.IndexByte(set, c) >= 0 }

func (s *Syntax) betweenTokens(c byte) expectation {
	at := s.expects
	inObject := s.objects&1 == 1
	switch {
	case oneOf(" \t\r\n", c):
		return at
	case at == firstElement && c == ']', at == firstKey && c == '}':
		return s.closeLevel()
	case at == start, at == value, at == firstElement:
		return s.beginValue(c)
	case (at == firstKey || at == key) && c == '"':
		s.inKey = true
		return inString
	case at == colon && c == ':':
		return value
	case at != separator || s.depth == 0:
		return broken
	case c == ',' && inObject:
		return key
	case c == ',':
		return value
	case c == '}' && inObject, c == ']' && !inObject:
		return s.closeLevel()
	}
	return broken
}

var literals = map[byte]string{'t': "true", 'f': "false", 'n': "null"}

func (s *Syntax) beginValue(c byte) expectation {
	switch {
	case c == '{':
		return s.openLevel(1, firstKey)
	case c == '[':
		return s.openLevel(0, firstElement)
	case c == '"':
		s.inKey = false
		return inString
	case c == '-':
		return afterMinus
	case literals[c] != "":
		s.rest = literals[c][1:]
		return inLiteral
	}
	return firstDigit(c)
}

func (s *Syntax) openLevel(objectBit uint64, then expectation) expectation {
	if s.depth == maxDepth {
		return tooDeep
	}
	s.depth++
	s.objects = s.objects<<1 | objectBit
	return then
}

func (s *Syntax) closeLevel() expectation {
	s.depth--
	s.objects >>= 1
	return separator
}

// inWord reads a byte of a string or of a literal.
func (s *Syntax) inWord(c byte) expectation {
	switch at := s.expects; {
	case at == inString && c == '"' && s.inKey:
		return colon
	case at == inString && c == '"':
		return separator
	case at == inString && c == '\\':
		return inEscape
	case at == inString && c >= ' ', at == inEscape && oneOf(`"\/bfnrt`, c):
		return inString
	case at == inEscape && c == 'u':
		s.hexLeft = 4
		return inHex
	case at == inHex && oneOf("0123456789abcdefABCDEF", c):
		s.hexLeft--
		if s.hexLeft == 0 {
			return inString
		}
		return inHex
	case at == inLiteral && c == s.rest[0]:
		s.rest = s.rest[1:]
		if s.rest == "" {
			return separator
		}
		return inLiteral
	}
	return broken
}

func firstDigit(c byte) expectation {
	switch {
	case c == '0':
		return afterZero
	case c >= '1' && c <= '9':
		return inInteger
	}
	return broken
}

func (s *Syntax) inNumber(c byte) expectation {
	at := s.expects
	digit := c >= '0' && c <= '9'
	whole := at == afterZero || at == inInteger
	switch {
	case at == afterMinus:
		return firstDigit(c)
	case digit && at == inInteger:
		return inInteger
	case digit && (at == afterPoint || at == inFraction):
		return inFraction
	case digit && at >= afterE:
		return inExponent
	case c == '.' && whole:
		return afterPoint
	case oneOf("eE", c) && (whole || at == inFraction):
		return afterE
	case oneOf("+-", c) && at == afterE:
		return afterExponentSign
	case whole || at == inFraction || at == inExponent:
		s.expects = separator
		return s.betweenTokens(c)
	}
	return broken
}
