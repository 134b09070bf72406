// Package spool keeps usage records on a gateway's disk while the store is down.
// It imports only billing.
//
// The file holds a line per record: its CRC-32C in hex, a space, and JSON. It is padded with empty
// lines that later records overwrite, so that a request which has started can end on a full disk.
package spool

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"saltgate/internal/billing"
)

const (
	fileName = "usage-v1.spool"
	// MaxBytes bounds the file. Only last records, for which room was kept, can come near it.
	MaxBytes = 256 << 20
	// recordBytes is more than any record takes: its names are bounded.
	recordBytes = 1200
	// standingRoom is kept while the spool is empty, for the requests that an outage finds running.
	standingRoom = 1 << 20
)

// Spool is one gateway's file. It is safe for concurrent use.
type Spool struct {
	file *os.File

	mu        sync.Mutex
	end, size int64 // of the records, and of the file with its padding
}

// Backlog is what an earlier process left.
type Backlog struct {
	// Records has one for each request: its last, or else its latest checkpoint.
	Records []billing.Usage
	// Damaged counts the lines that could not be read. A torn one was never acknowledged.
	Damaged int
}

// Open claims the spool in dir, making it if need be.
func Open(dir string) (*Spool, Backlog, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, Backlog{}, err
	}
	file, err := os.OpenFile(filepath.Join(dir, fileName), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, Backlog{}, err
	}
	s := &Spool{file: file}
	var backlog Backlog
	if err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		err = fmt.Errorf("another gateway is using %s", dir)
	}
	if err == nil {
		backlog, err = s.read()
	}
	if err == nil {
		err = syncDir(dir)
	}
	if err != nil {
		file.Close()
		return nil, Backlog{}, err
	}
	_ = s.grow(s.end + standingRoom) // if the disk is full, Append says so when it matters
	return s, backlog, nil
}

func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}

func (s *Spool) read() (backlog Backlog, err error) {
	index := map[uuid.UUID]int{}
	for lines := bufio.NewReader(io.LimitReader(s.file, 2*MaxBytes)); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return backlog, err
		}
		s.size += int64(len(line))
		if line = bytes.TrimSuffix(line, []byte("\n")); len(line) > 0 {
			s.end = s.size
			record, intact := decode(line)
			switch at, seen := index[record.ID]; {
			case !intact:
				backlog.Damaged++
			case !seen:
				index[record.ID], backlog.Records = len(backlog.Records), append(backlog.Records, record)
			case backlog.Records[at].Outcome == billing.Interrupted:
				backlog.Records[at] = record
			}
		}
		if err != nil {
			return backlog, nil
		}
	}
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(encoded []byte) string { return fmt.Sprintf("%08x", crc32.Checksum(encoded, castagnoli)) }

func decode(line []byte) (record billing.Usage, intact bool) {
	sum, encoded, _ := bytes.Cut(line, []byte(" "))
	intact = string(sum) == checksum(encoded) && json.Unmarshal(encoded, &record) == nil
	return record, intact
}

// Append returns once the records are on the disk. It refuses them unless that leaves room for the
// last records of running more requests.
func (s *Spool) Append(records []billing.Usage, running int) error {
	lines := []byte("\n") // ends a line that a crash has torn
	for _, record := range records {
		encoded, err := json.Marshal(record)
		if err != nil {
			return err
		}
		lines = fmt.Appendf(lines, "%s %s\n", checksum(encoded), encoded)
	}
	if err := s.write(lines, int64(running)*recordBytes); err != nil {
		return fmt.Errorf("write to the spool: %w", err)
	}
	return s.file.Sync() // outside the lock, so that one flush of the disk serves many
}

func (s *Spool) write(lines []byte, room int64) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.grow(s.end + int64(len(lines)) + room); err != nil {
		return err
	}
	n, err := s.file.WriteAt(lines, s.end)
	s.end += int64(n)
	return err
}

func (s *Spool) grow(size int64) error {
	if size > MaxBytes {
		return fmt.Errorf("it has reached %d MiB", MaxBytes>>20)
	}
	n, err := s.file.WriteAt(bytes.Repeat([]byte("\n"), int(max(0, size-s.size))), s.size)
	s.size += int64(n)
	return err
}

// Clear forgets every record. Call it only once the store has them all on its own disk.
func (s *Spool) Clear() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.end == 0 {
		return nil
	}
	// Overwriting keeps the room that a full disk would not give again.
	kept := min(s.size, standingRoom)
	if _, err := s.file.WriteAt(bytes.Repeat([]byte("\n"), int(kept)), 0); err != nil {
		return err
	}
	if err := s.file.Truncate(kept); err != nil {
		return err
	}
	s.end, s.size = 0, kept
	return s.file.Sync()
}

// Close gives the spool up to the next process.
func (s *Spool) Close() { s.file.Close() }
