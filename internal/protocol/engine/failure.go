package engine

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"saltgate/internal/domain/infer"
)

// errorObject is what both engines send as "error", in a reply or in an event.
type errorObject struct {
	Message string `json:"message"`
	Type    string `json:"type"`
	Param   any    `json:"param"`
	Code    any    `json:"code"`
}

func (e *errorObject) status() int {
	code, _ := e.Code.(float64)
	return int(code)
}

// refusal turns an engine's error into one of our own words.
func refusal(status int, detail *errorObject) *infer.Error {
	cause := fmt.Errorf("the engine answered with status %d", status)
	switch {
	case status != http.StatusBadRequest && status != http.StatusRequestEntityTooLarge && status != http.StatusUnprocessableEntity:
		return broken(cause) // any other 4xx, such as an unknown model, is the operator's to mend
	case detail.Param == "input_tokens" || detail.Type == "exceed_context_size_error" || strings.Contains(detail.Message, "maximum context length"):
		return infer.Errorf(infer.ContextLengthExceeded, "", "The prompt does not fit the model's context.").Because(cause)
	case strings.Contains(strings.ToLower(detail.Message), "matryoshka"):
		return infer.Errorf(infer.Unsupported, "dimensions", "The model does not support this value of 'dimensions'; leave it out.").Because(cause)
	case strings.HasPrefix(detail.Message, "n_cmpl cannot be greater"):
		return infer.Errorf(infer.InvalidValue, "n", "'n' is more than the model's engine runs at once.").Because(cause)
	case strings.HasPrefix(detail.Message, "logprobs is not supported with tools"):
		return infer.Errorf(infer.Unsupported, "logprobs", "The model's engine does not support 'logprobs' together with 'tools'.").Because(cause)
	}
	return infer.Errorf(infer.InvalidValue, "", "The model's engine refused the request. "+
		"Check its schemas, its tool calls, its images, the order of its messages and its sampling settings.").Because(cause)
}

func broken(cause error) *infer.Error {
	return infer.Errorf(infer.EngineError, "", "The model's engine failed. Try again.").Because(cause)
}

// adapterLost is not a 404, which would tell the owner that the adapter is gone for good.
func adapterLost() *infer.Error {
	refusal := infer.Errorf(infer.ModelStarting, "", "The adapter is being loaded. Try again shortly.")
	refusal.RetryAfter = 2 * time.Second
	return refusal.Because(errors.New("the engine has forgotten an adapter"))
}

func malformed(what string) *infer.Error { return broken(errors.New("the engine sent " + what)) }
