package lineage

import "golang.org/x/sys/unix"

func read(pid int) (Process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Process{}, err
	}
	return Process{
		PID: pid, Started: info.Proc.P_starttime.Sec, parent: int(info.Eproc.Ppid),
		name: unix.ByteSliceToString(info.Proc.P_comm[:]), terminal: max(int64(info.Eproc.Tdev), 0),
	}, nil
}
