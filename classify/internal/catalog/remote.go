package catalog

import (
	"cmp"
	"strings"

	"guard/classify/internal/scene"
	"guard/internal/args"
	"guard/internal/slice"
)

// unseenWorkdir stands for the folder that an image starts in. It is no home, so emptying it is no wipe.
const unseenWorkdir = "/<workdir>"

// transport says how a command's words reach another machine.
type transport int

const (
	// asArguments starts the program directly, in a container's working directory.
	asArguments transport = iota
	// asShellLine joins the words for a shell, in a container's working directory.
	asShellLine
	// asLogin joins the words for a shell in the user's home, on a virtual machine of this computer.
	asLogin
	// overSSH is asLogin across the network, so that its input is a send.
	overSSH
)

// remoteRun is the action of a command that runs another one elsewhere.
// It knows the flags --user, --workdir and --env, where the entry lists them.
type remoteRun struct {
	// kind is the sort of machine, such as "pod".
	kind string
	via  transport
	// named says that the first operand names the machine. host lists the flags that otherwise do.
	named bool
	host  string
	// line lists the flags whose value is shell code.
	line string
}

func (r remoteRun) apply(c *command) {
	at := 0
	if r.named {
		at = 1
	}
	if other := c.readingWithProgram(at); other != nil && c.AfterDashes == nil {
		r.apply(other)
	}
	name, argv := c.Value(r.host), c.Operands
	if r.named && len(argv) > len(c.AfterDashes) {
		name, argv = argv[0], argv[1:]
	}
	argv = afterDashes(argv)
	if c.AfterDashes != nil {
		argv = c.AfterDashes
	}
	if r.via >= asLogin {
		argv = args.Parse(sshFlags, args.Leading, argv).Operands
	}
	code := joinedLine(argv)
	if lines := c.Values(r.line); lines != nil {
		code, argv = strings.Join(append(slice.Map(lines, c.argumentValue), argv...), "\n"), nil
	}
	if r.via == overSSH {
		sshLogin(c, parseSSHTarget(cmp.Or(name, r.kind)), code)
		return
	}
	s := c.inner().On(c.Host(strings.TrimSpace(r.kind+" "+name), c.Value("--user")))
	if r.via != asLogin {
		s = s.In(unseenWorkdir)
	}
	s = withContainerSettings(c, s)
	if r.via == asArguments && len(argv) > 0 {
		s.Exec(argv...)
		return
	}
	runLineOrInput(s, code)
}

// runLineOrInput runs shell code, or else a shell that reads its input.
func runLineOrInput(s *scene.Step, code string) {
	if code == "" {
		s.Exec("sh")
		return
	}
	s.Shell(code)
}

// withContainerSettings applies --workdir, --env and --env-file to a step on another machine.
func withContainerSettings(c *command, s *scene.Step) *scene.Step {
	if dir := c.Value("--workdir"); dir != "" {
		s = s.In(dir)
	}
	for _, setting := range containerVariables(c) {
		s, _ = s.WithAll([]string{setting})
	}
	return s
}

// containerVariables lists as NAME=value what --env-file and --env hand over.
func containerVariables(c *command) []string {
	var settings []string
	for _, file := range c.Values("--env-file") {
		settings = append(settings, strings.Split(c.Read(file), "\n")...)
	}
	for _, setting := range c.Values("--env") {
		if !strings.Contains(setting, "=") {
			setting += "=" + c.Var(setting)
		}
		settings = append(settings, setting)
	}
	return settings
}
