//go:build clients && linux

// Package clienttest runs real coding agents, with guard connected, against a scripted model.
package clienttest

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// The first run of the test binary has the network, and prepares these for the second, which has none.
var (
	guardBinary = flag.String("guard", "", "the binary under test (set by the suite)")
	clientCache = flag.String("cache", "", "where the clients are installed (set by the suite)")
)

func TestMain(m *testing.M) {
	flag.Parse()
	var err error
	if *guardBinary == "" {
		err = prepareAndRerun()
	} else if err = startLoopback(); err == nil {
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func prepareAndRerun() error {
	cache, err := installClients()
	if err != nil {
		return fmt.Errorf("installing the clients, which needs npm and Node.js: %w", err)
	}
	dir, err := os.MkdirTemp("", "guard-build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "guard")
	if err := loudly("go", "build", "-o", binary, "guard/cmd/guard").Run(); err != nil {
		return fmt.Errorf("building guard: %w", err)
	}
	tests := loudly(os.Args[0], append([]string{"-guard", binary, "-cache", cache}, os.Args[1:]...)...)
	tests.SysProcAttr = withoutNetwork()
	if err := tests.Start(); err != nil {
		return fmt.Errorf("making a network namespace, which needs root or unprivileged user namespaces: %w", err)
	}
	return tests.Wait()
}

func loudly(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd
}

func withoutNetwork() *syscall.SysProcAttr {
	attr := &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Geteuid() != 0 {
		attr.Cloneflags |= syscall.CLONE_NEWUSER
		attr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		attr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	return attr
}

// startLoopback brings up the one interface of a new network namespace, and fails anywhere else.
func startLoopback() error {
	links, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, link := range links {
		if link.Flags&net.FlagUp != 0 {
			return errors.New("the clients run only in a new network namespace; leave out -guard")
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
