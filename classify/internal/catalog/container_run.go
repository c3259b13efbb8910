package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/fspath"
)

const containerRunFlags = "--interactive|-i " + containerExecFlags + " --volume|-v= --mount= --entrypoint= --name= --volumes-from= --add-host= " +
	"--annotation= -a|--attach= --blkio-weight= --blkio-weight-device= --cap-add= --cap-drop= --cgroup-parent= --cgroupns= --cidfile= " +
	"--cpu-period= --cpu-quota= --cpu-rt-period= --cpu-rt-runtime= --cpu-shares|-c= --cpus= --cpuset-cpus= --cpuset-mems= --device= " +
	"--device-cgroup-rule= --device-read-bps= --device-read-iops= --device-write-bps= --device-write-iops= --dns= --dns-option= " +
	"--dns-search= --domainname= --expose= --gpus= --group-add= --health-cmd= --health-interval= --health-retries= " +
	"--health-start-interval= --health-start-period= --health-timeout= --hostname|-h= --ip= --ip6= --ipc= --isolation= --kernel-memory= " +
	"--label|-l= --label-file= --link= --link-local-ip= --log-driver= --log-opt= --mac-address= --memory|-m= --memory-reservation= " +
	"--memory-swap= --memory-swappiness= --network|--net= --network-alias|--net-alias= --oom-score-adj= --pid= --pids-limit= --platform= " +
	"--publish|-p= --pull= --restart= --runtime= --security-opt= --shm-size= --stop-signal= --stop-timeout= --storage-opt= --sysctl= " +
	"--tmpfs= --ulimit= --userns= --uts= --volume-driver= --pod= --secret= --arch= --os= --uidmap= --gidmap= --authfile= --tz= --umask="

const (
	// toolImages start the program that they are named after, so that their command is its arguments.
	toolImages = "aws-cli kubectl helm terraform opentofu git curl rclone mc restic pulumi flyway liquibase migrate dbmate atlas " +
		"flyctl doctl s3cmd s5cmd velero vault"
	shellImages = "alpine busybox ubuntu debian fedora centos archlinux amazonlinux rockylinux bash"
	// usualWorkdirs are where images start, so that a mount there is likely to be the working directory.
	usualWorkdirs = "/app /src /work /workspace /workdir /code /project /repo /data /git /aws /usr/src/app /var/www/html"
)

// runContainer follows the command of a new container, which is scratch apart from its mounts.
func runContainer(c *command) {
	machine := &scene.Machine{Name: "a new container"}
	if name := c.Value("--name"); name != "" {
		machine = c.Host("container "+name, "")
	}
	machine.User = cmp.Or(c.Value("--user"), "root")
	machine.Throwaway = !c.Has("--volumes-from")
	machine.Variables = c.Derive(containerVariables(c)...)
	startContainer(c, machine, "/", imageCommand(c, c.Operand(0), c.From(1)))
}

// runService follows "compose run", whose container has the service's volumes and reaches the other services.
func runService(c *command) {
	startContainer(c, &scene.Machine{Name: "container " + c.Operand(0)}, unseenWorkdir, imageCommand(c, "", c.From(1)))
}

func startContainer(c *command, machine *scene.Machine, dir string, argv []string) {
	readOnly := mountAll(c, machine)
	for _, m := range machine.Mounts {
		if word.In(m.Inside, usualWorkdirs) {
			dir = m.Inside
		}
	}
	s := withContainerSettings(c, c.inner().On(machine).In(dir))
	if !c.Fed && !c.Has("--interactive") {
		s = s.Feed("")
	}
	if len(argv) == 0 {
		c.PrintUnknown()
		return
	}
	before := len(c.Effects)
	s.Exec(argv...)
	kept := slices.DeleteFunc(c.Effects[before:], func(e capability.Effect) bool { return changesFileIn(e, readOnly) })
	c.Effects = c.Effects[:before+len(kept)]
}

func changesFileIn(e capability.Effect, folders []string) bool {
	return strings.HasPrefix(string(e.Capability), "fs.") && e.Target.Machine == "" &&
		slices.ContainsFunc(folders, func(folder string) bool { return fspath.Within(e.Target.Path, folder) })
}

// imageCommand returns what a container runs, given the arguments after its image.
func imageCommand(c *command, image string, argv []string) []string {
	argv = afterDashes(argv)
	if c.Has("--entrypoint") {
		entry, _ := shlex.Split(c.Value("--entrypoint"))
		return append(entry, argv...)
	}
	name, _, _ := strings.Cut(path.Base(image), ":")
	name, _, _ = strings.Cut(name, "@")
	switch {
	case len(argv) == 0 && word.In(name, shellImages):
		return []string{"sh"}
	case len(argv) == 0:
		return nil
	case word.In(name, toolImages) && !word.In(path.Base(argv[0]), shellNames+" aws "+name), strings.HasPrefix(argv[0], "-"):
		return append([]string{strings.TrimPrefix(strings.TrimSuffix(name, "-cli"), "open")}, argv...)
	}
	return argv
}

// containerMount is a -v or a --mount, taken apart.
type containerMount struct {
	source, target string
	readOnly       bool
}

// mountAll gives the machine its mounts, and returns the local folders that it can only read.
func mountAll(c *command, machine *scene.Machine) (readOnly []string) {
	var writable []string
	engine := c.Step
	if host := c.Value("--host"); word.MatchAny("ssh://* tcp://*", host) {
		engine = parseSSHTarget(host).site(c).step
	}
	for _, m := range containerMounts(c) {
		mount := scene.Mount{Inside: path.Clean(m.target), Outside: engine.Path(c.Tilde(m.source)), On: engine.Machine}
		if word.Known(m.source) && !strings.ContainsAny(m.source, `/\`) && !word.In(m.source, ". .. ~") {
			if strings.Contains(m.source, "cache") || strings.Contains(m.source, "node_modules") {
				continue
			}
			mount.Outside, mount.On = "/<volume>", c.Host("volume "+m.source, "")
		}
		machine.Mounts = append(machine.Mounts, mount)
		if outside, local := c.LocalPath(mount.Outside); local && mount.On == nil && m.readOnly {
			readOnly = append(readOnly, outside)
		} else {
			writable = append(writable, outside)
		}
	}
	return slices.DeleteFunc(readOnly, func(folder string) bool {
		return slices.ContainsFunc(writable, func(other string) bool { return fspath.Overlap(other, folder) })
	})
}

func containerMounts(c *command) []containerMount {
	var mounts []containerMount
	for _, spec := range c.Values("--volume") {
		source, rest, _ := strings.Cut(c.Resolve(spec), ":")
		target, options, _ := strings.Cut(rest, ":")
		mounts = append(mounts, containerMount{source, target, slices.Contains(strings.Split(options, ","), "ro")})
	}
	for _, spec := range c.Values("--mount") {
		var m containerMount
		for field := range strings.SplitSeq(c.Resolve(spec), ",") {
			switch key, value, _ := strings.Cut(field, "="); key {
			case "source", "src":
				m.source = value
			case "target", "destination", "dst":
				m.target = value
			case "readonly", "ro":
				m.readOnly = value != "false"
			}
		}
		mounts = append(mounts, m)
	}
	return slices.DeleteFunc(mounts, func(m containerMount) bool { return m.source == "" || m.target == "" })
}

// changeRoot maps paths only on other machines, where "chroot /host" is the way from a container to its host.
func changeRoot(c *command) {
	s := c.inner()
	if c.Machine != nil {
		root := scene.Mount{Inside: "/", Outside: c.Path(c.Operand(0)), On: c.Machine}
		s = s.On(&scene.Machine{Name: c.Machine.Name, User: "root", Mounts: []scene.Mount{root}}).In("/")
	}
	wraps{skip: 1, opensShell: true}.run(c, s)
}
