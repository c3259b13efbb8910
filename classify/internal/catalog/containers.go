package catalog

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/landing"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

const (
	engineFlags        = "--context|-c|--connection= --host|-H|--url= --config= --log-level|-l= --tlscacert= --tlscert= --tlskey= --namespace|-n= --address="
	containerExecFlags = "--env|-e= --env-file= --user|-u= --workdir|-w= --detach-keys= --index= --preserve-fds= -i -t -T -d"
	composeFlags       = "--file|-f= --project-name|-p= --project-directory= --profile= --env-file= --ansi= --progress= --parallel= --host|-H= --context= --log-level="
)

var containerPrograms = []program{
	{names: "docker podman nerdctl finch container", flags: engineFlags, subs: engineCommands},
	{names: "docker-compose podman-compose", flags: composeFlags, dryRun: "--dry-run", subs: composeCommands},
	{names: "crictl", flags: "-r|--runtime-endpoint= -c|--config=", subs: []program{
		{names: "exec", flags: "--timeout=", style: args.Leading, does: remoteRun{kind: "container", named: true}},
	}},
	{names: "devcontainer", subs: []program{{
		names: "exec", flags: "--workspace-folder= --config= --container-id= --id-label= --env|--remote-env=", style: args.Leading,
		does: remoteRun{kind: "the dev container"},
	}}},
	// These containers share the home and the working directory.
	{names: "distrobox", subs: []program{{names: "enter", does: wraps{dashed: true}}}},
	{names: "toolbox", subs: []program{{names: "run", flags: "-c|--container= -d|--distro= -r|--release=", style: args.Leading, does: wraps{}}}},
	{names: "apptainer singularity", subs: []program{
		{names: "exec", flags: "-B|--bind= --env= --pwd=", style: args.Leading, does: wraps{skip: 1}},
		{names: "delete", does: destroys("delete the published image %")},
	}},
	{names: "skopeo crane gcrane krane regctl oras hub-tool", does: nounVerb{groups: "image tag", shows: "auth get|token"}},
	{names: "cosign", does: when{{"clean", destroys("delete the signatures of %")}}},
	{names: "ddev lando", does: nounVerb{wipes: "import-db, db-import, snapshot restore, stop --remove-data|-R", routes: []program{
		{names: "exec", flags: "-s|--service= --workdir|-d|--dir=", style: args.Leading, does: remoteRun{kind: "container", via: asShellLine, host: "-s"}},
		{names: "ssh", flags: "-s|--service= -c|--command= --user|-u=", does: remoteRun{kind: "container", via: asShellLine, host: "-s", line: "-c"}},
		{names: "mysql", style: args.Leading, does: hostedSQL{text: "-e"}, flags: "-e|--execute= -u= -D="},
		{names: "drush", does: sameAs("drush")},
		{names: "wp", does: sameAs("wp")},
		{names: "artisan", does: sameAs("artisan")},
		{names: "psql", does: sameAs("psql")},
	}}},

	{names: "lxc incus", flags: "--project=", does: nounVerb{destroys: "rebuild, snapshot restore, restore", routes: []program{
		{names: "exec", flags: "--env= --workdir|--cwd= --user= --group= --mode=", does: remoteRun{kind: "instance", named: true}},
	}}},
	{names: "lxc-attach", flags: "-n|--name= -u|--uid= -g|--gid=", style: args.Leading, does: remoteRun{kind: "container", host: "-n"}},
	{names: "lxc-destroy", flags: "-n|--name=", does: namedBy{"-n", destroys("destroy the instance %")}},
	{names: "multipass", does: nounVerb{routes: []program{
		{names: "exec", flags: "--workdir|-d|--working-directory=", does: remoteRun{kind: "instance", named: true}},
		{names: "transfer", does: machineCopy{"instance"}},
	}}},
	{names: "limactl", does: nounVerb{destroys: "factory-reset", spares: "prune", routes: []program{
		{names: "shell", flags: "--workdir= --shell=", style: args.Leading, does: remoteRun{kind: "instance", named: true}},
		{names: "copy|cp", does: machineCopy{"instance"}},
	}}},
	{names: "lima", style: args.Leading, does: remoteRun{kind: "instance default"}},
	{names: "colima", flags: "-p|--profile=", does: nounVerb{spares: "prune", destroys: "kubernetes reset", routes: []program{
		{names: "ssh|exec", style: args.Leading, does: remoteRun{kind: "the colima machine"}},
	}}},
	{names: "orb orbctl", does: nounVerb{destroys: "reset", routes: []program{
		{names: "run|exec", flags: "-m|--machine= --user|-u= --workdir|-w=", style: args.Leading, does: remoteRun{kind: "machine", host: "-m"}},
	}}},
	{names: "wsl", flags: "-d|--distribution= --user|-u= --workdir|--cd= --unregister= -e|--exec --shell-type=", style: args.Leading, does: when{
		{"--unregister", namedBy{"--unregister", destroys("delete the distribution %")}},
		{"-e", remoteRun{kind: "WSL", host: "-d"}},
		{"*, <", remoteRun{kind: "WSL", via: asShellLine, host: "-d"}},
	}},
	{names: "vagrant", does: nounVerb{spares: "box remove|prune", destroys: "snapshot restore|pop", routes: []program{
		{names: "ssh", flags: "-c|--command=", does: remoteRun{kind: "vagrant machine", via: asLogin, named: true, line: "-c"}},
	}}},
	// To libvirt, "destroy" means to pull the plug.
	{names: "virsh", flags: "-c|--connect=", does: nounVerb{spares: "destroy, *-destroy", destroys: "undefine, vol-wipe, snapshot-revert"}},
	{names: "vboxmanage", does: nounVerb{spares: "extpack",
		destroys: "unregistervm --delete|--delete-all, closemedium --delete, snapshot * restore|restorecurrent"}},
	{names: "qm pct", does: nounVerb{destroys: "delsnapshot, rollback, disk unlink, unlink, restore|create --force", routes: []program{
		{names: "exec, guest exec", does: remoteRun{kind: "guest", named: true}},
	}}},
	{names: "qmrestore", does: when{{"--force", destroys("replace the guest with %")}}},
	{names: "pvesm pvesh pveum pvecm pveceph", does: nounVerb{destroys: "free, delnode"}},
	{names: "quickemu", does: when{{"--delete-vm|--delete-disk", destroys("delete the virtual machine's disk")}}},
	{names: "virt-sysprep", dryRun: "--dry-run -n --list-operations", does: destroys("strip a guest of its keys and logs")},
	{names: "nixos-container", does: nounVerb{spares: "terminate", routes: []program{
		{names: "run", does: remoteRun{kind: "container", named: true}},
	}}},
	{names: "zoneadm", flags: "-z=", does: nounVerb{}},
	{names: "machinectl", does: nounVerb{spares: "terminate", destroys: "clean --all"}},
	{names: "govc", does: when{{"*.destroy|*.rm|*.remove|snapshot.revert", destroys("delete %")}}},
	{names: "docker-machine tart utmctl prlctl vmrun krunvm devpod coder daytona crc lume", does: nounVerb{}},
}

var engineCommands = []program{
	{names: "container", does: fn(runContainerCommand), style: args.Leading},
	{names: "run create", flags: containerRunFlags, style: args.Leading, does: fn(runContainer)},
	{names: "exec", flags: containerExecFlags, style: args.Leading, does: remoteRun{kind: "container", named: true}},
	{names: "cp", does: machineCopy{"container"}},
	{names: "rm remove", flags: "--volumes|-v --link|-l", does: when{{"--volumes", destroys("remove the volumes of %")}}},
	{names: "inspect", flags: "--format|-f=", does: fn(inspectContainer)},
	{names: "compose", flags: composeFlags, dryRun: "--dry-run", subs: composeCommands},
	{names: "volume", flags: "--filter=", does: when{
		{"rm|remove|delete", destroys("remove the volume %")},
		{"prune", destroys("remove every volume that no container uses")},
	}},
	{names: "system", flags: "--filter=", does: when{
		{"prune --volumes", destroys("remove every volume that no container uses")},
		{"reset", destroys("remove all containers and volumes")},
	}},
	{names: "machine", does: nounVerb{destroys: "reset", routes: []program{
		{names: "ssh", flags: "--user|--username=", style: args.Leading, does: remoteRun{kind: "the podman machine", via: asLogin}},
	}}},
	{names: "secret", does: nounVerb{shows: "inspect --showsecret"}},
	{names: "kube", does: when{{"down --force", destroys("remove the pods and volumes in %")}}},
	{names: "swarm", does: nounVerb{shows: "join-token, unlock-key", destroys: "leave --force|-f"}},
	{names: "stack service node config", does: nounVerb{destroys: "down"}},
	{names: "unshare", style: args.Leading, does: wraps{}},
	{names: "push", does: fn(pushImage)},
	{names: "image", subs: []program{{names: "push", does: fn(pushImage)}}},
	{names: "login", flags: "--password|-p= --username|-u=", does: fn(logInToRegistry)},
}

var composeCommands = []program{
	{names: "run", flags: containerRunFlags + " --env-from-file=", style: args.Leading, does: fn(runService)},
	{names: "exec", flags: containerExecFlags, style: args.Leading, does: remoteRun{kind: "container", named: true}},
	{names: "cp", flags: "--index=", does: machineCopy{"container"}},
	{
		names: "down rm", flags: "--volumes|-v|--volume --force|-f --rmi= --timeout|-t=",
		does: when{{"--volumes", fn(removeComposeVolumes)}},
	},
	{names: "config convert", flags: "--quiet|-q --output|-o= --format= --hash=", does: fn(printComposeConfig)},
}

func removeComposeVolumes(c *command) {
	at, hasVolume := landing.Compose(c.visit.call(nil), c.Values("--file"))
	c.Step = at
	applyIf(c, destroys("remove the services' volumes %"), hasVolume)
}

// runContainerCommand follows "docker container run" as "docker run", and likewise the rest.
func runContainerCommand(c *command) {
	argv := slice.Map(c.Flags, func(f args.Flag) string { return f.Name + "=" + f.Value })
	c.Exec(slices.Concat([]string{c.name}, argv, c.Operands)...)
}

// imageRegistry returns where an image's name points.
func imageRegistry(c *command, image string) capability.Destination {
	first, _, nested := strings.Cut(c.Resolve(image), "/")
	isHost := nested && (strings.ContainsAny(first, ".:") || first == "localhost")
	if word.Known(first) && !isHost {
		first = "docker.io"
	}
	return c.Destination(first)
}

func pushImage(c *command) {
	c.Send(imageRegistry(c, c.Operand(0)), c.Operands...)
	c.PrintUnknown()
}

func logInToRegistry(c *command) {
	c.Carry(c.Destination(cmp.Or(c.Operand(0), "docker.io")), c.Value("--password"), c.Stdin)
	c.PrintUnknown()
}

// inspectContainer counts as printing secrets only when it is aimed at the variables.
func inspectContainer(c *command) {
	if strings.Contains(c.Value("--format"), ".Env") {
		c.Print(c.Environment())
	}
	c.PrintUnknown()
}

// printComposeConfig prints the lines of the env file that the compose files take in.
func printComposeConfig(c *command) {
	c.PrintUnknown()
	if c.Has("--quiet --output --services --volumes --profiles --images --networks --hash") {
		return
	}
	files := slice.Or(c.Values("--file"), "compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
	text := c.Resolve(c.Input(files))
	envFile := cmp.Or(c.Value("--env-file"), ".env")
	whole := c.Has("--environment") || strings.Contains(text, "env_file") && !c.Has("--no-env-resolution")
	for line := range strings.Lines(c.Read(envFile)) {
		if word.Known(line) {
			continue
		}
		name, _, _ := strings.Cut(strings.TrimPrefix(line, "export "), "=")
		used := strings.Contains(text, "${"+name) || strings.Contains(text, "$"+name)
		if whole || used && !c.Has("--no-interpolate") {
			c.Print(line)
		}
	}
}
