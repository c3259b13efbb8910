package catalog

import (
	"strings"

	"github.com/google/shlex"

	"guard/internal/args"
)

const rsyncFlags = "--dry-run|-n --rsh|-e= --filter|-f= --backup|-b --cvs-exclude|-C -B|--block-size= -T|--temp-dir= -M|--remote-option= " +
	"-@|--modify-window= --exclude= --include= --exclude-from= --include-from= --files-from= --rsync-path= --backup-dir= --suffix= " +
	"--chmod= --chown= --usermap= --groupmap= --max-delete= --max-size= --min-size= --max-alloc= --partial-dir= --compare-dest= " +
	"--copy-dest= --link-dest= --compress-level|--zl= --compress-choice|--zc= --checksum-choice|--cc= --skip-compress= --timeout= " +
	"--contimeout= --address= --port= --sockopts= --out-format= --log-file= --log-file-format= --password-file= --bwlimit= " +
	"--stop-after= --stop-at= --write-batch= --only-write-batch= --read-batch= --protocol= --iconv= --info= --debug= --outbuf= --copy-as="

const rsyncDeletes = "--delete --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded"

func runRsync(c *command) {
	followRemoteShell(c)
	sites := sshSites(c, c.Operands)
	if len(sites) < 2 {
		c.PrintUnknown()
		return
	}
	sources := sites[:len(sites)-1]
	for i, from := range sources {
		if strings.HasSuffix(from.path, "/") || from.path == "." {
			sources[i].path = strings.TrimSuffix(from.path, "/") + "/."
		}
	}
	for _, s := range sites {
		if code := c.Value("--rsync-path"); code != "" && s.acrossNetwork() {
			s.step.Via(c.Label).Feed("").Shell(code)
		}
	}
	rules := rsyncRules(c, sources[0])
	t := fileTransfer{
		move: c.Has("--remove-source-files --remove-sent-files"), keep: c.Has("--backup --backup-dir --ignore-existing"),
		mirror:   c.Has(rsyncDeletes) && !c.Has("--backup --backup-dir") && c.Value("--max-delete") != "0",
		excluded: rules.test(),
	}
	if !c.Has("--delete-excluded") {
		t.spared = t.excluded
	}
	if c.Has("--files-from") {
		sites = append(listedSources(c, sources[0]), sites[len(sources)])
	}
	t.run(c, sites)
}

// followRemoteShell takes over the ssh options inside -e, or follows another program there.
func followRemoteShell(c *command) {
	argv, _ := shlex.Split(c.Value("--rsh"))
	if len(argv) == 0 {
		return
	}
	if programName(argv[0]) != "ssh" {
		c.inner().Feed("").Exec(argv...)
		return
	}
	c.Flags = append(c.Flags, args.Parse(sshFlags, 0, argv[1:]).Flags...)
	runSSHHelpers(c)
}

// listedSources returns the files that --files-from names below the source.
func listedSources(c *command, root site) []site {
	var sites []site
	for name := range strings.Lines(c.Resolve(c.Input(c.Values("--files-from")))) {
		c.Tick()
		if name = strings.TrimSpace(name); name != "" {
			sites = append(sites, site{root.step, root.path + "/" + name, root.peer})
		}
	}
	return sites
}

// rsyncRules reads the filter flags, which rclone and restic share.
func rsyncRules(c *command, source site) pathRules {
	var rules pathRules
	for _, f := range c.Flags {
		switch f.Name {
		case "--exclude", "--include":
			rules.add(f.Name == "--include", f.Value)
		case "--exclude-from", "--include-from":
			rules.addLines(f.Name == "--include-from", c.Resolve(c.InputFile(f.Value)))
		case "--filter":
			switch kind, pattern, _ := strings.Cut(strings.TrimSpace(f.Value), " "); kind {
			case "-", "exclude", "P", "protect":
				rules.add(false, pattern)
			case "+", "include":
				rules.add(true, pattern)
			case ":-", ":-n", ":n-", "dir-merge,-":
				rules.addLines(false, c.Resolve(c.Read(source.path+"/"+pattern)))
			}
		}
	}
	return rules
}
