package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

const (
	maxReplyBytes = 64 << 20
	pageSize      = 1000
)

// Client calls the management API.
type Client struct {
	URL, Token string
	// Transport is nil unless the API is reached other than over the network.
	Transport http.RoundTripper
}

// Problem is the API's refusal of a call.
type Problem struct {
	Status  int
	Message string
}

func (p Problem) Error() string { return p.Message }

// Control never redirects a call. To follow one would print another route's reply as this one's.
var noRedirects = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Path fills each %s of a route with one escaped segment.
func Path(route string, segments ...string) string {
	for _, segment := range segments {
		before, after, _ := strings.Cut(route, "%s")
		route = before + strings.ReplaceAll(url.PathEscape(segment), ".", "%2E") + after // "." and ".." are names here
	}
	return route
}

// Call sends body, unless it is nil, and decodes the reply.
func Call[Out any](ctx context.Context, c Client, method, path string, body any) (out Out, err error) {
	var encoded []byte
	if body != nil {
		if encoded, err = json.Marshal(body); err != nil {
			return out, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.URL, "/")+path, bytes.NewReader(encoded))
	if err != nil || request.URL.Host == "" {
		return out, fmt.Errorf("%.200q is not a URL; --control-url looks like http://127.0.0.1:8081", c.URL)
	}
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(c.Token)) // one from a file ends in a newline
	request.Header.Set("Content-Type", "application/json")
	client := http.Client{Transport: c.Transport, CheckRedirect: noRedirects.CheckRedirect}
	response, err := client.Do(request)
	if err != nil {
		return out, fmt.Errorf("control at %s does not answer (%w); start saltgate up, or check --control-url", c.URL, errors.Unwrap(err))
	}
	defer response.Body.Close()

	reply := json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes))
	var problem huma.ErrorModel
	if response.StatusCode == http.StatusOK && reply.Decode(&out) == nil {
		return out, nil
	}
	if reply.Decode(&problem) != nil || problem.Detail == "" {
		return out, fmt.Errorf("%s answered %s, and not as control does; check --control-url and the arguments", c.URL, response.Status)
	}
	if len(problem.Errors) > 0 {
		return out, Problem{response.StatusCode, problem.Errors[0].Location + ": " + problem.Errors[0].Message}
	}
	return out, Problem{response.StatusCode, problem.Detail}
}

// Items yields a list's items page by page, up to limit of them unless that is 0.
func Items[T any](ctx context.Context, c Client, path string, query url.Values, limit int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if query == nil {
			query = url.Values{}
		}
		for left := limit; ; {
			size := pageSize
			if limit > 0 {
				size = min(size, left)
			}
			query.Set("limit", strconv.Itoa(size))
			page, err := Call[List[T]](ctx, c, http.MethodGet, path+"?"+query.Encode(), nil)
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
			if left -= len(page.Items); page.Next == "" || limit > 0 && left <= 0 {
				return
			}
			query.Set("after", page.Next)
		}
	}
}
