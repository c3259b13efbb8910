package catalog

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

const (
	s3Flags = "--exclude= --include= --acl= --grants= --sse= --sse-kms-key-id= --sse-c= --sse-c-key= --storage-class= --content-type= " +
		"--cache-control= --content-disposition= --content-encoding= --content-language= --expires= --metadata= --metadata-directive= " +
		"--source-region= --website-redirect= --expected-size= --page-size= --request-payer= --checksum-algorithm= --copy-props= " +
		"--checksum-mode= --sse-c-copy-source= --sse-c-copy-source-key= --progress-frequency= --case-conflict="
	gcsFlags = "--exclude|-x|-y= --content-type= --cache-control= --content-encoding= --predefined-acl|--canned-acl|-a= --storage-class|-s= " +
		"--custom-metadata= --gzip-local|-z= --gzip-in-flight|-j= --manifest-path|-L= --additional-headers= --content-md5= " +
		"--content-disposition= --content-language= --custom-time= --encryption-key= --decryption-keys= --if-generation-match="
	rcloneFlags = "--dry-run|-n --exclude= --include= --exclude-from= --include-from= --filter|-f= --filter-from= --files-from= --config= " +
		"--transfers= --checkers= --bwlimit= --log-file= --log-level= --max-age= --min-age= --max-size= --min-size= --max-depth= " +
		"--backup-dir= --retries= --stats= --timeout= --s3-acl= --s3-chunk-size= --header-upload= --dedupe-mode="
)

var storagePrograms = []program{
	{names: "dvc", does: nounVerb{destroys: "gc --cloud|-c", spares: "remove, remote, exp, queue"}},
	{names: "gsutil", flags: "-h= -o= -u= -i=", does: nounVerb{routes: []program{
		{names: "cp|mv|cat", flags: gcsFlags, does: bucketCopy{}},
		{names: "rsync", flags: gcsFlags + " -i -u", dryRun: "-n", does: bucketCopy{mirror: "-d", regexps: "--exclude"}},
	}}},
	{names: "s3cmd s4cmd s5cmd", flags: "-c|--config= --dry-run|-n --endpoint-url= --profile= --host= --host-bucket= --region=", dryRun: "--dry-run", does: nounVerb{routes: []program{
		{names: "put|get|cp|mv|sync|cat", flags: s3Flags + " -m|--mime-type= --add-header=", does: bucketCopy{mirror: "--delete --delete-removed"}},
	}}},
	{names: "mc mcli", flags: "-C|--config-dir=", dryRun: "--fake --dry-run", does: nounVerb{shows: "alias list|ls|export", routes: []program{
		{names: "cp|mv|mirror|cat|put|get|pipe", flags: "--exclude= --attr= --tags= --older-than= --newer-than= --storage-class=", does: bucketCopy{mirror: "--remove", aliases: true}},
	}}},
	{names: "azcopy", dryRun: "--dry-run", does: nounVerb{spares: "jobs", routes: []program{{
		names: "copy|cp|sync", flags: "--exclude|--exclude-pattern|--exclude-path= --include-pattern= --include-path= --log-level= --from-to= --delete-destination=",
		does: bucketCopy{mirror: "--delete-destination"},
	}}}},
	{names: "rclone", flags: rcloneFlags, dryRun: "--dry-run", does: nounVerb{
		destroys: "cleanup, dedupe", spares: "rmdir, dedupe list", shows: "config show|dump, reveal", routes: []program{
			{names: "copy|copyto|move|moveto|sync|bisync|cat|rcat", does: bucketCopy{colons: true}},
			{names: "purge|delete|deletefile", does: fn(deleteWithRclone)},
		},
	}},
	{names: "b2 backblaze-b2", dryRun: "--dry-run --dryRun", does: nounVerb{shows: "account get, get-account-info, key create", spares: "account clear, clear-account", routes: []program{
		{names: "sync", flags: "--threads= --keep-days= --exclude-regex=", does: bucketCopy{mirror: "--delete", regexps: "--exclude-regex"}},
		{names: "file upload, upload-file|upload_file", does: bucketUpload{}},
	}}},
	{names: "hdfs hadoop", style: args.Whole, flags: "-rm|-rmr|-expunge|-format", does: nounVerb{destroys: "-rm"}},
	{names: "ceph cephadm ceph-volume rados rbd radosgw-admin gluster juicefs lakectl ossutil coscli obsutil uplink dbxcli " +
		"gdrive skicka filen linstor", does: nounVerb{groups: "image", destroys: "... zap", shows: "auth get|get-key|print-key|ls|export"}},

	{names: "restic rustic", does: nounVerb{destroys: "forget, rewrite --forget"},
		flags: "-r|--repo= --repository-file= -p|--password-file= --password-command= -o|--option= --cacert= --cache-dir= --compression= " +
			"--key-hint= --limit-download= --limit-upload= --dry-run|-n"},
	{names: "borg borgmatic", flags: "-r|--repo= -c|--config= --dry-run|-n", does: nounVerb{destroys: "recreate, compact, rdelete", shows: "key export"}},
	{names: "velero", flags: "-n|--namespace=", does: nounVerb{groups: "restore", spares: "client"}},
	{names: "pgbackrest", does: nounVerb{destroys: "expire", wipes: "restore"}},
	{names: "duplicity duply", does: nounVerb{destroys: "cleanup --force"}},
	{names: "tarsnap", flags: "-f=", does: nounVerb{destroys: "-d|--nuke"}},
	{names: "kopia duplicacy wal-g barman rdiff-backup bup pbm proxmox-backup-client", does: nounVerb{}},
}

// bucketCopy is the action of a command that copies between local paths and buckets. The last word of its name
// says whether it moves, syncs or prints.
type bucketCopy struct {
	// mirror lists the flags that delete what only the destination has.
	mirror string
	// Buckets are URLs, unless colons spells them "remote:path" or aliases "alias/path".
	colons, aliases bool
	// regexps lists the flags that exclude by a regular expression, where the tool has no patterns.
	regexps      string
	lastRuleWins bool
}

func (b bucketCopy) apply(c *command) {
	verb, operands := afterLast(c.Label, " "), c.Operands
	switch verb {
	case "cat":
		operands = append(slices.Clip(operands), "-")
	case "rcat", "pipe":
		operands = append([]string{"-"}, operands...)
	}
	sites := slice.Map(operands, func(operand string) site { return b.site(c, c.Resolve(operand)) })
	if len(sites) == 0 {
		return
	}
	alwaysMirrors := b.colons && strings.HasSuffix(verb, "sync") && !c.Has("--backup-dir")
	t := fileTransfer{
		contents: word.In(verb, "sync rsync mirror bisync") || b.colons || c.Has("--recursive"),
		move:     word.In(verb, "mv move moveto"),
		mirror:   c.Has(b.mirror) || alwaysMirrors,
		excluded: b.exclusions(c, sites[0]),
	}
	t.spared = t.excluded
	t.run(c, sites)
}

func (b bucketCopy) site(c *command, operand string) site {
	scheme, rest, isURL := strings.Cut(operand, "://")
	bucket, _, _ := strings.Cut(rest, "/")
	switch {
	case isURL && strings.HasPrefix(scheme, "http"):
		return site{path: resourceName(operand), peer: c.Destination(operand)}
	case isURL && scheme != "file":
		return site{path: operand, peer: serviceDestination(c, scheme, bucket)}
	case b.colons:
		if remote, _, ok := cutHost(strings.TrimPrefix(operand, ":")); ok {
			// A remote that is defined in place holds its keys after a comma.
			remote, _, _ = strings.Cut(remote, ",")
			return site{path: remote + operand[strings.LastIndexByte(operand, ':'):], peer: serviceDestination(c, c.name, remote)}
		}
	case b.aliases:
		bucket, _, nested := strings.Cut(operand, "/")
		if _, local := c.Exists(bucket); nested && bucket != "" && !local {
			return site{path: operand, peer: serviceDestination(c, c.name, bucket)}
		}
	}
	return site{step: c.Step, path: operand}
}

func (b bucketCopy) exclusions(c *command, source site) func(relative string) bool {
	if b.regexps != "" {
		pattern, err := regexp.Compile(strings.Join(c.Values(b.regexps), "|"))
		if err != nil || !c.Has(b.regexps) {
			return nil
		}
		return pattern.MatchString
	}
	rules := rsyncRules(c, source)
	if b.colons && c.Has("--include") {
		rules.add(false, "*")
	}
	if !b.lastRuleWins {
		return rules.test()
	}
	slices.Reverse(rules)
	return func(relative string) bool { return rules.excludes(relative, false) }
}

func deleteWithRclone(c *command) {
	c.PrintUnknown()
	if target := (bucketCopy{colons: true}).site(c, c.Operand(0)); target.step == nil {
		c.destroyResource("", target.path)
	} else {
		c.Delete(target.path, true)
	}
}

// bucketUpload is the action of a command that uploads files. Its fields list flags; without them, the operands are
// the bucket and then the files.
type bucketUpload struct{ bucket, files string }

func (u bucketUpload) apply(c *command) {
	bucket, files := c.Value(u.bucket), c.Values(u.files)
	if u.bucket == "" {
		bucket, _, _ = strings.Cut(path.Clean(c.Operand(0)), "/")
	}
	if u.files == "" {
		files = c.From(1)[:min(len(c.From(1)), 1)]
	}
	data := c.Stdin + strings.Join(c.argv, " ")
	for _, file := range files {
		data += c.ReadTree(file, nil)
	}
	c.Send(serviceDestination(c, c.name, bucket), data)
	c.PrintUnknown()
}
