package rig

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// Usage is what some processes use together. Memory is in bytes.
type Usage struct {
	Wall, CPU      time.Duration
	Resident, Peak int64
}

// Meter measures processes from the moment that it was started.
type Meter struct {
	pids    []int
	started time.Time
	base    Usage
}

// StartMeter starts to measure the processes with these ids.
func StartMeter(pids ...int) (Meter, error) {
	for _, pid := range pids {
		const resetPeak = "5"
		if err := os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", pid), []byte(resetPeak), 0); err != nil {
			return Meter{}, err
		}
	}
	base, err := Total(pids...)
	return Meter{pids, time.Now(), base}, err
}

// Read returns the time used since the start, and how far memory is and has
// been above what was resident then.
func (m Meter) Read() (Usage, error) {
	wall := time.Since(m.started)
	now, err := Total(m.pids...)
	return Usage{wall, now.CPU - m.base.CPU, now.Resident - m.base.Resident, now.Peak - m.base.Resident}, err
}

// Total adds up the processes' CPU time and memory.
func Total(pids ...int) (total Usage, err error) {
	for _, pid := range pids {
		process, err := procfs.NewProc(pid)
		if err != nil {
			return total, err
		}
		status, statusErr := process.NewStatus()
		cpu, cpuErr := cpuTime(pid)
		if err := errors.Join(statusErr, cpuErr); err != nil {
			return total, err
		}
		total.CPU += cpu
		total.Resident += int64(status.VmRSS) //nolint:gosec // No memory has 2^63 bytes.
		total.Peak += int64(status.VmHWM)     //nolint:gosec // As above.
	}
	return total, nil
}

// cpuTime reads the clock that clock_getcpuclockid(3) names. It counts user and
// system time in nanoseconds, where /proc counts in ticks of 10 ms.
func cpuTime(pid int) (time.Duration, error) {
	const schedulerClock = 2
	var t unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &t) //nolint:gosec // A process id has at most 22 bits.
	return time.Duration(t.Nano()), err
}
