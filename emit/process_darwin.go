package emit

import "golang.org/x/sys/unix"

const noDevice = -1

func readProcess(pid int) (process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, err
	}
	p := process{pid: pid, parent: int(info.Eproc.Ppid)}
	if info.Eproc.Tdev != noDevice {
		p.tty = uint64(info.Eproc.Tdev)
	}
	return p, nil
}
