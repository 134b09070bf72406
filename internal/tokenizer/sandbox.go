package tokenizer

import (
	"errors"

	"github.com/ardanlabs/jinja"
)

// The template library has no limits of its own, and a stack overflow can't be recovered from.
const (
	maxValueDepth = 128
	maxValues     = 1 << 18 // messages, calls, tools and the JSON values in them
	maxCallDepth  = 4 * maxValueDepth
	maxSteps      = 1 << 22 // loop turns, macro calls and assignments; some templates are quadratic
	maxRange      = 100_000 // as in Jinja's own sandbox

	// An assignment takes steps by its size: growing a string or list in a loop copies it each time.
	bytesPerStep = 1024
	itemsPerStep = 32
)

// The functions that rewriteTemplate makes a template call.
const (
	stepFunc     = "saltgate_step"
	enterFunc    = "saltgate_enter"
	leaveFunc    = "saltgate_leave"
	toJSONFunc   = "saltgate_tojson"
	fromJSONFunc = "saltgate_fromjson"
)

var (
	errTooDeep  = errors.New("they are nested too deeply")
	errTooLarge = errors.New("they have too many parts")
	errTooSlow  = errors.New("they take too many steps to render")
)

// sandbox keeps the accounts of one rendering.
type sandbox struct {
	values, steps, callDepth int
	exceeded                 error // the first limit passed; it is never cleared
}

func (s *sandbox) require(within bool, otherwise error) error {
	if !within && s.exceeded == nil {
		s.exceeded = otherwise
	}
	return s.exceeded
}

func (s *sandbox) admitValue(depth int) error {
	s.values++
	if err := s.require(depth <= maxValueDepth, errTooDeep); err != nil {
		return err
	}
	return s.require(s.values <= maxValues, errTooLarge)
}

func (s *sandbox) install(vars map[string]jinja.Value) {
	vars[stepFunc] = s.meter(1, 0)
	vars[enterFunc] = s.meter(1, +1)
	vars[leaveFunc] = s.meter(0, -1)
	vars[toJSONFunc] = jinja.NewCallable("tojson", toJSON)
	vars[fromJSONFunc] = jinja.NewCallable("fromjson", s.fromJSON)
	vars["range"] = jinja.NewCallable("range", s.boundedRange)
}

// meter returns a function that prints nothing, charges for the size of its arguments too, and
// fails once the rendering passes a limit.
func (s *sandbox) meter(steps, depth int) jinja.Value {
	return jinja.NewCallable("meter", func(args []jinja.Value, _ map[string]jinja.Value) (jinja.Value, error) {
		s.steps += steps
		for _, arg := range args {
			if arg.IsString() {
				s.steps += len(arg.AsString()) / bytesPerStep
			} else if arg.IsList() {
				s.steps += arg.AsList().Len() / itemsPerStep
			}
		}
		s.callDepth += depth
		if err := s.require(s.callDepth <= maxCallDepth, errTooDeep); err != nil {
			return jinja.Undefined(), err
		}
		return jinja.Undefined(), s.require(s.steps <= maxSteps, errTooSlow)
	})
}

func (s *sandbox) fromJSON(args []jinja.Value, _ map[string]jinja.Value) (jinja.Value, error) {
	if len(args) == 0 || !args[0].IsString() {
		return jinja.Undefined(), errors.New("fromjson takes a string")
	}
	return parseJSON(s, args[0].AsString())
}

func (s *sandbox) boundedRange(args []jinja.Value, _ map[string]jinja.Value) (jinja.Value, error) {
	bounds := []int64{0, 0, 1}
	if len(args) == 0 || len(args) > len(bounds) {
		return jinja.Undefined(), errors.New("range takes one to three integers")
	}
	for i, arg := range args {
		if !arg.IsInt() {
			return jinja.Undefined(), errors.New("range takes integers")
		}
		bounds[i] = arg.AsInt()
	}
	start, stop, step := bounds[0], bounds[1], bounds[2]
	if len(args) == 1 {
		start, stop = 0, start
	}
	var items []jinja.Value
	for n := start; step > 0 && n < stop || step < 0 && n > stop; n += step {
		s.steps++ // a loop that breaks at once has still paid for the whole list
		if err := s.require(len(items) < maxRange && s.steps <= maxSteps, errTooSlow); err != nil {
			return jinja.Undefined(), err
		}
		items = append(items, jinja.NewInt(n))
	}
	return jinja.NewList(items), nil
}
