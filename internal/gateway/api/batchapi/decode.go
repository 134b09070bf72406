// Package batchapi reads and writes OpenAI's Files and Batch APIs. It imports batch, the store's rows, wire and infer.
package batchapi

import (
	"net/url"
	"strconv"
	"strings"
	"time"

	"saltgate/internal/domain/infer"
	"saltgate/internal/gateway/batch"
	"saltgate/internal/protocol/wire"
	"saltgate/internal/store"
)

// The lengths of a page.
const MaxFiles, UsualBatches, MaxBatches = 10_000, 20, 100

const (
	// A file's life, in seconds.
	shortestLife, longestLife = 3600, 30 * 24 * 3600
	longestWindow             = 7 * 24 * time.Hour

	maxMetadata, maxMetadataName, maxMetadataValue = 16, 64, 512
)

var expiry = wire.Strict([]wire.Field[batch.Order]{
	wire.Only[batch.Order]("anchor", "a file's life starts when it is made", "created_at"),
	wire.Honour("seconds", func(r *wire.Reader, o *batch.Order) {
		o.OutputLife = time.Duration(r.Int(shortestLife, longestLife)) * time.Second
	}),
})

var orderTable = wire.Strict([]wire.Field[batch.Order]{
	wire.Honour("input_file_id", func(r *wire.Reader, o *batch.Order) { o.InputFileID = r.String() }),
	wire.Honour("endpoint", func(r *wire.Reader, o *batch.Order) { o.Endpoint = r.String() }),
	wire.Honour("completion_window", func(r *wire.Reader, o *batch.Order) {
		if o.Window, _ = time.ParseDuration(r.String()); o.Window < time.Second || o.Window > longestWindow { // 0 if it is none
			r.Fail(infer.InvalidValue, "must be a duration such as 24h, of at most 168h")
		}
	}),
	wire.Honour("metadata", func(r *wire.Reader, o *batch.Order) {
		r.Members(func(name string) {
			value := r.String()
			if o.Metadata[name] = value; len(o.Metadata) > maxMetadata || len([]rune(name)) > maxMetadataName || len([]rune(value)) > maxMetadataValue || strings.ContainsRune(name+value, 0) {
				r.Fail(infer.InvalidValue, "is beyond the bounds of metadata: %d names of %d characters, with values of %d and no NUL", maxMetadata, maxMetadataName, maxMetadataValue)
			}
		})
	}),
	wire.Honour("output_expires_after", expiry.Read),
})

// DecodeOrder reads the body of POST /v1/batches.
func DecodeOrder(body []byte) (batch.Order, *infer.Error) {
	order, r := batch.Order{Window: 24 * time.Hour, OutputLife: longestLife * time.Second, Metadata: map[string]string{}}, wire.NewReader(body)
	orderTable.Read(r, &order)
	failure := r.Close()
	if failure == nil && order.InputFileID == "" {
		failure = infer.Errorf(infer.InvalidValue, "input_file_id", "'input_file_id' is required; POST /v1/files makes one.")
	}
	return order, failure
}

// Query selects a page of a list.
type Query struct {
	After, Purpose string
	Limit          int
	OldestFirst    bool
}

// Page asks for one item more than is shown, which tells whether there are more.
func (q Query) Page() store.Page { return store.Page{After: q.After, Limit: q.Limit + 1} }

// DecodeList reads the query of a list.
func DecodeList(address *url.URL, usual, most int) (Query, *infer.Error) {
	values := address.Query()
	q := Query{After: values.Get("after"), Purpose: values.Get("purpose"), Limit: usual, OldestFirst: values.Get("order") == "asc"}
	if values.Has("limit") {
		q.Limit, _ = strconv.Atoi(values.Get("limit")) // 0 if it is no number
	}
	if q.Limit < 1 || q.Limit > most {
		return q, infer.Errorf(infer.InvalidValue, "limit", "'limit' must be from 1 to %d.", most)
	}
	if order := values.Get("order"); order != "" && order != "asc" && order != "desc" {
		return q, infer.Errorf(infer.InvalidValue, "order", "'order' must be asc or desc.")
	}
	return q, nil
}
