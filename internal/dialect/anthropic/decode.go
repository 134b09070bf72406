package anthropic

import (
	"cmp"
	"slices"

	"saltgate/internal/infer"
	"saltgate/internal/wire"
)

// Accept reads the body of POST /v1/messages, and returns with the request what answers it on out.
func Accept(body []byte, out *wire.Response, memory *wire.Share) (*infer.Request, infer.Reply, *infer.Error) {
	req, err := decode(body)
	switch {
	case err != nil:
		return nil, nil, err
	case req.MaxTokens == 0:
		return nil, nil, infer.Errorf(infer.InvalidValue, "max_tokens", "'max_tokens' is required.")
	case req.Messages[len(req.Messages)-1].Role == infer.Assistant:
		// The client expects the rest of that turn, and the engine would begin another.
		return nil, nil, infer.Errorf(infer.Unsupported, "messages", "'messages' must not end with an assistant's turn: a prefilled reply is not supported.")
	case req.Stream:
		return req, newStream(out, req, memory), nil
	}
	return req, &document{out: out, Collector: wire.NewCollector(req, memory)}, nil
}

// DecodeCount reads the body of POST /v1/messages/count_tokens.
func DecodeCount(body []byte) (*infer.Request, *infer.Error) { return decode(body) }

func decode(body []byte) (*infer.Request, *infer.Error) {
	q := request{Request: infer.Request{Kind: infer.Chat, N: 1}}
	r := wire.NewReader(body)
	requestTable.Read(r, &q)
	q.Messages = conversation(q.system, q.turns)
	if err := cmp.Or(r.Close(), q.check()); err != nil {
		return nil, err
	}
	if len(q.Tools) == 0 {
		q.ToolChoice, q.ParallelToolCalls = infer.ToolChoice{}, nil
	}
	return new(q.Request), nil // a copy, so that the blocks are not kept for the length of the reply
}

// check finds the faults that lie between fields.
func (q *request) check() *infer.Error {
	chosen := func(tool infer.Tool) bool { return tool.Name == q.ToolChoice.Function }
	switch {
	case q.Model == "":
		return infer.Errorf(infer.InvalidValue, "model", "'model' is required; GET /v1/models lists them.")
	case len(q.turns) == 0:
		return infer.Errorf(infer.InvalidValue, "messages", "'messages' must hold at least one message.")
	case len(q.Messages) > infer.MaxMessages:
		return infer.Errorf(infer.InvalidValue, "messages", "'messages' may hold at most %d turns and tool results.", infer.MaxMessages)
	case q.ToolChoice.Mode == "required" && len(q.Tools) == 0:
		return infer.Errorf(infer.InvalidValue, "tool_choice", "'tool_choice' requires a call, but 'tools' is empty.")
	case q.ToolChoice.Mode == "function" && !slices.ContainsFunc(q.Tools, chosen):
		return infer.Errorf(infer.InvalidValue, "tool_choice", "'tool_choice' names a tool that is not in 'tools'.")
	}
	return nil
}
