package anthropic

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/wire"
)

// WriteCount answers POST /v1/messages/count_tokens.
func WriteCount(out *wire.Response, tokens int64) error {
	nameRequest(out)
	return out.JSON(http.StatusOK, map[string]int64{"input_tokens": tokens})
}

// document answers once, at the end.
type document struct {
	*wire.Collector
	out   *wire.Response
	reply message
}

func (d *document) Begin(head infer.Head) {
	nameRequest(d.out)
	d.out.SetHead(head)
	d.reply = newMessage(head)
}

func (d *document) End(settled billing.Usage) error {
	whole, reply := d.Choices()[0], d.reply
	if whole.Reasoning != "" {
		reply.Content = append(reply.Content, content{Type: thinkingKind, Thinking: &whole.Reasoning, Signature: new(signature)})
	}
	if whole.Text != "" {
		reply.Content = append(reply.Content, content{Type: textKind, Text: &whole.Text})
	}
	for _, call := range whole.ToolCalls {
		reply.Content = append(reply.Content, newCall(call.ToolCall, inputOf(call.Arguments)))
	}
	reply.ending, reply.Usage = newEnding(whole.Finish, whole.Stop, len(whole.ToolCalls) > 0), newUsage(settled)
	reply.Cutoff = whole.Cutoff
	return d.out.JSON(http.StatusOK, reply)
}

func (d *document) Fail(err *infer.Error) { WriteError(d.out, err) }

// inputDepth is how many objects and lists of a request lie around a call's input.
const inputDepth = 5

// inputOf makes a call's arguments an object that the next request can hold. Any others are wrapped
// and not emptied, or the client would run the tool as if the model had given it nothing.
func inputOf(arguments string) any {
	text := cmp.Or(strings.TrimSpace(arguments), noInput)
	r := wire.NewReader([]byte(strings.Repeat("[", inputDepth) + text + strings.Repeat("]", inputDepth)))
	if object := readNested(r, inputDepth); r.Close() == nil && object != nil {
		return jsontext.Value(object)
	}
	return map[string]string{"INVALID_JSON": arguments}
}

func readNested(r *wire.Reader, depth int) (object []byte) {
	if depth == 0 {
		return r.Opaque(wire.MaxBodyBytes)
	}
	r.Array(1, func() { object = readNested(r, depth-1) })
	return object
}
