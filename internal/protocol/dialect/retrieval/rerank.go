package retrieval

import (
	"cmp"
	"math"
	"slices"

	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/wire"
)

// Rerank is the dialect of POST /v1/rerank, in the shape that Cohere, Jina and vLLM share, with more
// fields if any are given.
func Rerank(settings ...wire.Setting) wire.Dialect {
	return endpoint{infer.Rerank, "rerank-", rerankTable, checkRerank, fillRerank}.dialect(settings)
}

var rerankTable = wire.Strict(commonFields, []field{
	wire.Honour("query", func(r *wire.Reader, q *request) { q.Query = r.String() }),
	wire.Honour("documents", func(r *wire.Reader, q *request) {
		r.Array(infer.MaxInputs, func() { q.Prompts = append(q.Prompts, readDocument(r)) })
	}),
	wire.Honour("top_n", func(r *wire.Reader, q *request) { q.topN = int(r.Int(0, math.MaxInt32)) }),
	wire.Honour("return_documents", func(r *wire.Reader, q *request) { q.hideDocuments = !r.Bool() }),
	wire.Refuse[request]("max_tokens_per_doc", "no document is cut short; split it in the client"),
	wire.Refuse[request]("max_chunks_per_doc", "no document is cut short; split it in the client"),
	wire.Refuse[request]("rank_fields", "join those fields into each document's text"),
})

var documentTable = wire.Lenient([]wire.Field[infer.Prompt]{
	wire.Honour("text", func(r *wire.Reader, p *infer.Prompt) { p.Text = r.String() }),
	wire.Refuse[infer.Prompt]("image", "documents are text"),
})

func readDocument(r *wire.Reader) (document infer.Prompt) {
	if r.Kind() == '{' {
		documentTable.Read(r, &document)
	} else {
		document.Text = r.String()
	}
	if document.Text == "" {
		r.Fail(infer.InvalidValue, "must have text")
	}
	return document
}

func checkRerank(q *request) *infer.Error {
	switch {
	case q.Query == "":
		return infer.Errorf(infer.InvalidValue, "query", "'query' is required, and must not be empty.")
	case len(q.Prompts) == 0:
		return infer.Errorf(infer.InvalidValue, "documents", "'documents' must hold at least one document.")
	}
	return nil
}

type result struct {
	Index    int     `json:"index"`
	Score    float32 `json:"relevance_score"`
	Document struct {
		Text string `json:"text"`
	} `json:"document,omitzero"`
}

func fillRerank(reply *envelope, q *request, wholes []infer.Delta) {
	slices.SortStableFunc(wholes, func(a, b infer.Delta) int { return cmp.Compare(b.Vector[0], a.Vector[0]) })
	for _, whole := range wholes[:min(cmp.Or(q.topN, len(wholes)), len(wholes))] {
		ranked := result{Index: whole.Index, Score: whole.Vector[0]}
		if !q.hideDocuments {
			ranked.Document.Text = q.Prompts[whole.Index].Text
		}
		reply.Results = append(reply.Results, ranked)
	}
}
