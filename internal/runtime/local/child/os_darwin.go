package child

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// stateZombie is SZOMB of <sys/proc.h>.
const stateZombie = 5

func prepare(_ *syscall.SysProcAttr, spec Spec) error {
	if spec.CrossFolders {
		return errors.New("running as root works only on Linux; run as an ordinary user")
	}
	return nil
}

// bootID can be empty, since start times are read off the wall clock and never repeat.
func bootID() string { return "" }

// pipeName is empty, since another process's files can't be listed without cgo.
func pipeName(*os.File) string { return "" }

func startTime(pid int) uint64 {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return 0
	}
	return uint64(info.Proc.P_starttime.Nano())
}

func processes() ([]process, error) {
	all, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	if err != nil {
		return nil, err
	}
	var living []process
	for _, info := range all {
		if info.Proc.P_stat != stateZombie {
			started := uint64(info.Proc.P_starttime.Nano())
			living = append(living, process{pid: int(info.Proc.P_pid), group: int(info.Eproc.Pgid), started: started})
		}
	}
	return living, nil
}
