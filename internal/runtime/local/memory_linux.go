package local

import (
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// MemoryBytes returns the memory that this process and its children may use, or 0 if it is unknown.
func MemoryBytes() int64 {
	var machine unix.Sysinfo_t
	if unix.Sysinfo(&machine) != nil {
		return 0
	}
	membership, _ := os.ReadFile("/proc/self/cgroup")
	return withinGroup(int64(machine.Totalram)*int64(machine.Unit), "/sys/fs/cgroup", string(membership))
}

// withinGroup lowers bytes to the limit of a container or a service, and of each group around it.
func withinGroup(bytes int64, mount, membership string) int64 {
	for line := range strings.Lines(membership) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		file, known := map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}[controllers]
		for group = path.Join("/", group); known; group, known = path.Dir(group), group != "/" {
			text, _ := os.ReadFile(path.Join(mount, controllers, group, file))
			if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				bytes = min(bytes, limit)
			}
		}
	}
	return bytes
}
