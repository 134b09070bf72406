package api

import (
	"io"
	"net/http"
	"time"

	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/gateway/api/batchapi"
	"saltgate/internal/gateway/batch"
	"saltgate/internal/store"
)

// batchRoutes are OpenAI's Files and Batch APIs.
func (s *Server) batchRoutes() []route {
	routes := []route{
		{http.MethodPost, "/v1/files", tenant.ScopeBatches, answer(http.StatusOK, s.uploadFile)},
		{http.MethodGet, "/v1/files", tenant.ScopeBatches, answer(http.StatusOK, s.listFiles)},
		{http.MethodGet, "/v1/files/{id}/content", tenant.ScopeBatches, s.downloadFile},
		{http.MethodGet, "/v1/files/{id}", tenant.ScopeBatches, answer(http.StatusOK, s.showFile)},
		{http.MethodDelete, "/v1/files/{id}", tenant.ScopeBatches, answer(http.StatusOK, s.deleteFile)},
		{http.MethodPost, "/v1/batches", tenant.ScopeBatches, answer(http.StatusOK, s.createBatch)},
		{http.MethodGet, "/v1/batches", tenant.ScopeBatches, answer(http.StatusOK, s.listBatches)},
		{http.MethodPost, "/v1/batches/{id}/cancel", tenant.ScopeBatches, answer(http.StatusOK, s.cancelBatch)},
		{http.MethodGet, "/v1/batches/{id}", tenant.ScopeBatches, answer(http.StatusOK, s.showBatch)},
	}
	for i := range routes {
		routes[i].handle = s.inBatchShare(routes[i].handle)
		if s.config.Batches == nil {
			routes[i].handle = func(*exchange) *infer.Error {
				return infer.Errorf(infer.NotFound, "", "Files and batches are off. The operator switches them on with the gateway's --batch.")
			}
		}
	}
	return routes
}

// inBatchShare counts a call as under way until its reply has been written.
func (s *Server) inBatchShare(handle func(*exchange) *infer.Error) func(*exchange) *infer.Error {
	return func(x *exchange) *infer.Error {
		release, refusal := s.config.Batches.Admit(x.r.Context(), x.ticket.Caller)
		if refusal != nil {
			return refusal
		}
		defer release()
		return handle(x)
	}
}

func (s *Server) uploadFile(x *exchange) (any, *infer.Error) {
	file, failure := s.config.Batches.Upload(x.r.Context(), x.ticket.Caller, func(content io.Writer) (batch.Label, error) {
		return batchapi.ReadUpload(x.w, x.r, bodyTimeout, content)
	})
	return batchapi.File(file), failure
}

func (s *Server) listFiles(x *exchange) (any, *infer.Error) {
	query, failure := batchapi.DecodeList(x.r.URL, batchapi.MaxFiles, batchapi.MaxFiles)
	if failure != nil {
		return nil, failure
	}
	files, failure := s.config.Batches.Files(x.r.Context(), x.ticket.Caller, query.Purpose, query.OldestFirst, query.Page())
	return batchapi.List(files, query, batchapi.File), failure
}

func (s *Server) showFile(x *exchange) (any, *infer.Error) {
	file, failure := s.config.Batches.File(x.r.Context(), x.ticket.Caller, x.parameter)
	return batchapi.File(file), failure
}

func (s *Server) downloadFile(x *exchange) *infer.Error {
	_ = http.NewResponseController(x.w).SetReadDeadline(time.Time{}) // or it would cut a long reply
	return s.config.Batches.Download(x.r.Context(), x.ticket.Caller, x.parameter, func(file store.File, content io.Reader) {
		x.w.Header().Set("Cache-Control", "no-store")
		_ = x.out.File(file.Bytes, content) // one that is cut short lacks its stated length
	})
}

func (s *Server) deleteFile(x *exchange) (any, *infer.Error) {
	return batchapi.DeletedFile(x.parameter), s.config.Batches.DeleteFile(x.r.Context(), x.ticket.Caller, x.parameter)
}

func (s *Server) createBatch(x *exchange) (any, *infer.Error) {
	body, failure := x.readDocument()
	if failure != nil {
		return nil, failure
	}
	order, failure := batchapi.DecodeOrder(body)
	if failure != nil {
		return nil, failure
	}
	made, failure := s.config.Batches.Create(x.r.Context(), x.ticket.Caller, order)
	return batchapi.Batch(made), failure
}

func (s *Server) listBatches(x *exchange) (any, *infer.Error) {
	query, failure := batchapi.DecodeList(x.r.URL, batchapi.UsualBatches, batchapi.MaxBatches)
	if failure != nil {
		return nil, failure
	}
	batches, failure := s.config.Batches.Batches(x.r.Context(), x.ticket.Caller, query.Page())
	return batchapi.List(batches, query, batchapi.Batch), failure
}

func (s *Server) showBatch(x *exchange) (any, *infer.Error) {
	found, failure := s.config.Batches.Batch(x.r.Context(), x.ticket.Caller, x.parameter)
	return batchapi.Batch(found), failure
}

func (s *Server) cancelBatch(x *exchange) (any, *infer.Error) {
	found, failure := s.config.Batches.Cancel(x.r.Context(), x.ticket.Caller, x.parameter)
	return batchapi.Batch(found), failure
}
