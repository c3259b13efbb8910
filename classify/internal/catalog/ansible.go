package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/shlex"

	"guard/classify/internal/word"
	"guard/internal/names"
)

const ansibleFlags = "--module-name|-m= --args|-a= --user|-u= --connection|-c= --check|-C -i|--inventory|--inventory-file= -l|--limit= " +
	"-e|--extra-vars= -f|--forks= -T|--timeout= -B|--background= -P|--poll= -M|--module-path= -t|--tree= --become-user= " +
	"--become-method= --private-key|--key-file= --vault-id= --vault-password-file= --ssh-common-args= --ssh-extra-args= --playbook-dir="

// Modules whose "state=absent" takes away nothing that cannot be put back.
const ansibleReversible = "apt yum dnf apk package pip npm gem homebrew pacman snap lineinfile blockinfile docker_container docker_image"

// runAnsible follows the one module of an ad hoc command.
func runAnsible(c *command) {
	there := site{step: c.Step}
	if hosts := word.Plain(c.Operand(0)); !names.Loopback(hosts) && c.Value("--connection") != "local" {
		there = sshTarget{c.Value("--user"), hosts}.site(c)
		c.Carry(there.peer, c.Value("--args"))
	}
	s := there.step.Via(c.Label).Feed("")
	line, options := ansibleArguments(c.Value("--args"))
	if dir := options["chdir"]; dir != "" {
		s = s.In(s.Tilde(dir))
	}
	module := cmp.Or(c.Value("--module-name"), "command")
	module = afterLast(module, ".")
	absent := options["state"] == "absent"
	switch {
	case word.In(module, "shell raw command"):
		s.Shell(cmp.Or(options["cmd"], line))
	case module == "script":
		file, _, _ := strings.Cut(line, " ")
		s.Shell(c.Read(file))
	case word.In(module, "copy template synchronize") && options["src"] != "":
		t := fileTransfer{mirror: word.In(options["delete"], "yes true"), contents: strings.HasSuffix(options["src"], "/")}
		t.run(c, []site{{step: c.Step, path: c.Tilde(options["src"])}, there.at(options["dest"])})
	case module == "file" && absent:
		s.Delete(s.Tilde(cmp.Or(options["path"], options["dest"], options["name"])), true)
	case module == "user" && absent:
		s.Exec("userdel", options["name"])
	case word.In(module, "service systemd systemd_service") && options["state"] == "stopped":
		s.Exec("systemctl", "stop", options["name"])
	case word.In(module, "reboot shutdown"):
		s.Exec(module)
	case absent && !word.In(module, ansibleReversible):
		c.destroyResource(module, options["name"])
	default:
		c.PrintUnknown()
	}
}

// ansibleArguments returns the key=value pairs in a module's arguments, and the command among them.
func ansibleArguments(text string) (line string, options map[string]string) {
	options = map[string]string{}
	fields, _ := shlex.Split(text)
	for _, field := range fields {
		key, value, _ := strings.Cut(field, "=")
		options[key] = value
	}
	kept := slices.DeleteFunc(strings.Split(text, " "), func(field string) bool {
		return word.MatchAny("chdir=* creates=* removes=* executable=*", field)
	})
	return strings.Join(kept, " "), options
}
