package batchapi

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"saltgate/internal/domain/infer"
	"saltgate/internal/gateway/batch"
)

const (
	formRoom, maxField = 64 << 10, 64 // for all but the file, and for one value
	longestUpload      = time.Hour
)

// arrival reads an upload, whose every error is its sender's. Only a silence has a deadline, besides the whole.
type arrival struct {
	source   io.Reader
	control  *http.ResponseController
	patience time.Duration
	deadline time.Time
}

func (a arrival) Read(into []byte) (int, error) {
	_ = a.control.SetReadDeadline(time.Now().Add(min(a.patience, time.Until(a.deadline)))) // a broken connection fails below
	n, err := a.source.Read(into)
	if err != nil && err != io.EOF { //nolint:errorlint // a reader's own end is never wrapped
		return n, unreadable(err)
	}
	return n, err
}

func tooLarge() *infer.Error {
	return infer.Errorf(infer.RequestTooLarge, "file", "The file is larger than %d MiB. Split it.", batch.MaxFileBytes>>20)
}

func unreadable(err error) *infer.Error {
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge()
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return infer.Errorf(infer.RequestTimeout, "", "The file did not arrive in time.")
	}
	return infer.Errorf(infer.InvalidValue, "file", "The body is cut short, or is not multipart/form-data with a 'file' and a 'purpose'.")
}

// ReadUpload copies a form's file to content as it comes. Any error but content's own is an *infer.Error.
func ReadUpload(w http.ResponseWriter, r *http.Request, patience time.Duration, content io.Writer) (batch.Label, error) {
	if r.ContentLength > batch.MaxFileBytes+formRoom {
		return batch.Label{}, tooLarge()
	}
	r.Body = http.MaxBytesReader(w, r.Body, batch.MaxFileBytes+formRoom)
	form, err := r.MultipartReader()
	if err != nil {
		return batch.Label{}, unreadable(err)
	}
	u := upload{
		arrival: arrival{control: http.NewResponseController(w), patience: patience, deadline: time.Now().Add(longestUpload)},
		Label:   batch.Label{Life: longestLife * time.Second}, content: content,
	}
	for {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short gives a wrapped one
			break
		} else if err != nil {
			return u.Label, unreadable(err)
		}
		if err := u.take(part); err != nil {
			return u.Label, err
		}
	}
	switch {
	case !u.hasPurpose:
		return u.Label, wrongPurpose()
	case u.bytes == 0:
		return u.Label, infer.Errorf(infer.InvalidValue, "file", "'file' is required, and must not be empty.")
	}
	return u.Label, nil
}

type upload struct {
	arrival
	batch.Label
	content    io.Writer
	bytes      int64
	hasPurpose bool
}

func wrongPurpose() *infer.Error {
	return infer.Errorf(infer.InvalidValue, "purpose", "'purpose' must be batch; no other files are stored.")
}

func (u *upload) take(part *multipart.Part) (err error) {
	if u.source = part; part.FormName() == "file" && u.Name == "" {
		u.Name = cmp.Or(fmt.Sprintf("%.255s", strings.ToValidUTF8(strings.ReplaceAll(part.FileName(), "\x00", ""), "")), "upload.jsonl")
		if u.bytes, err = io.Copy(u.content, io.LimitReader(u.arrival, batch.MaxFileBytes+1)); err == nil && u.bytes > batch.MaxFileBytes {
			return tooLarge()
		}
		return err
	}
	value, err := io.ReadAll(io.LimitReader(u.arrival, maxField))
	if err != nil {
		return err
	}
	switch name := part.FormName(); name {
	case "purpose":
		if u.hasPurpose = string(value) == batch.PurposeInput; !u.hasPurpose {
			return wrongPurpose()
		}
	case "expires_after[anchor]":
		if string(value) != "created_at" {
			return infer.Errorf(infer.InvalidValue, name, "'%s' must be created_at.", name)
		}
	case "expires_after[seconds]":
		seconds, _ := strconv.Atoi(string(value)) // 0 if it is no number
		if u.Life = time.Duration(seconds) * time.Second; seconds < shortestLife || seconds > longestLife {
			return infer.Errorf(infer.InvalidValue, name, "'%s' must be from %d to %d.", name, shortestLife, longestLife)
		}
	default:
		return infer.Errorf(infer.UnknownField, "", "The form takes one 'file', a 'purpose' and 'expires_after', and has a further %.40q.", name)
	}
	return nil
}
