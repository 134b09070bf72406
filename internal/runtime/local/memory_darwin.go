package local

import "golang.org/x/sys/unix"

// MemoryBytes returns the memory that this process and its children may use, or 0 if it is unknown.
func MemoryBytes() int64 {
	bytes, _ := unix.SysctlUint64("hw.memsize")
	return int64(bytes)
}
