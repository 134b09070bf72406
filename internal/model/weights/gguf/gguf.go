// Package gguf reads and writes the file format of llama.cpp, version 3, little-endian.
// It imports nothing else of Saltgate.
package gguf

const (
	magic     = "GGUF"
	version   = 3
	alignment = 32 // bytes, of the data and of each tensor in it
)

// The types of value that this package names.
const (
	typeUint32  = 4
	typeInt32   = 5
	typeFloat32 = 6
	typeBool    = 7
	typeString  = 8
	typeArray   = 9
)

// Type is the storage of a tensor.
type Type uint32

// The types of tensor that can be written.
const (
	F32 Type = 0
	Q8  Type = 8 // Q8_0
)

// Tensor describes one tensor. A vector has zero Rows.
type Tensor struct {
	Name          string
	Rows, Columns int
	Type          Type
}

// Bytes is the size of the tensor's data, without padding.
func (t Tensor) Bytes() int64 {
	values := int64(max(t.Rows, 1)) * int64(t.Columns)
	if t.Type == Q8 {
		return values / BlockValues * blockBytes
	}
	return values * 4
}

// Key is one item of metadata. Its Value is a uint32, float32, bool, string, []string or []int32.
type Key struct {
	Name  string
	Value any
}
